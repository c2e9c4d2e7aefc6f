/* ==== The log. It is a shared mapping, so all that was written survives a crash or SIGKILL. ==== */

static struct log *_Atomic log_file;
static _Atomic uint64_t ticks;
static atomic_bool log_refused;
static char library_version[32];

/* After a fork: the parent's log, how long it was, and how many forks this process is from the first. */
static struct log *parents_log;
static uint64_t parents_length;
static unsigned forks;

/* The recorder's own locks, which must not pass through the functions that it replaces. */
static atomic_bool opening, mapping;

static void take(atomic_bool *lock)
{
	while (atomic_exchange_explicit(lock, true, memory_order_acquire))
		sched_yield();
}

static void drop(atomic_bool *lock)
{
	atomic_store_explicit(lock, false, memory_order_release);
}

static uint64_t tick(void)
{
	return ++ticks;
}

static uint64_t mix(uint64_t first, uint64_t second)
{
	uint64_t mixed = (first * 0x9e3779b97f4a7c15u + second) * 0xbf58476d1ce4e5b9u;

	return mixed ^ mixed >> 31;
}

/* Zeroed memory that no allocator of the program's is asked for, since that may take a mutex. */
static void *pages(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	return memory == MAP_FAILED ? NULL : memory;
}

static int64_t rank_of_process(void)
{
	static const char *const variables[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"};

	for (size_t i = 0; i < COUNT(variables); i++)
		if (getenv(variables[i]))
			return atol(getenv(variables[i]));
	/* A batch script has a SLURM_PROCID too, but no step. */
	return getenv("SLURM_STEP_ID") && getenv("SLURM_PROCID") ? atol(getenv("SLURM_PROCID")) : -1;
}

/* The space is reserved at once, since a full disk would otherwise kill the program with SIGBUS. */
static struct log *create_log(const char *folder)
{
	char path[PATH_MAX];
	struct log *made = MAP_FAILED;
	int file;

	snprintf(path, sizeof path, "%s/log-XXXXXX", folder);
	file = mkostemp(path, O_CLOEXEC);
	if (file >= 0 && !(errno = posix_fallocate(file, 0, sizeof *made)))
		made = mmap(NULL, sizeof *made, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
	if (made == MAP_FAILED)
		fprintf(stderr, "epsim: process %d is not recorded: cannot write in %s: %m.\n", getpid(), folder);
	if (file >= 0)
		close(file);
	if (made == MAP_FAILED)
		return NULL;
	made->process = (uint64_t) getpid();
	made->rank = rank_of_process();
	memcpy(made->version, library_version, sizeof made->version);
	snprintf(made->program, sizeof made->program, "%s", program_invocation_short_name);
	made->format = LOG_FORMAT;
	return made;
}

/* Opens the log when it is first needed. */
static bool is_recording(void)
{
	if (!log_file && !log_refused) {
		const char *folder = getenv("EPSIM_RECORD_FOLDER");

		take(&opening);
		if (!log_file && !log_refused && folder)
			log_file = create_log(folder);
		log_refused = !log_file;
		drop(&opening);
	}
	return log_file && !log_file->stopped_at;
}

/* The recording ends here, as if the program had. */
static void stop_recording(void)
{
	atomic_compare_exchange_strong(&log_file->stopped_at, &(uint64_t){0}, tick());
}

/* A reader takes an entry for whole once it has a kind. */
static void publish(struct entry *place, const struct entry *entry)
{
	memcpy(&place->thread, &entry->thread, sizeof *entry - sizeof entry->kind);
	__atomic_store_n(&place->kind, entry->kind, __ATOMIC_RELEASE);
}

static struct entry *append(const struct entry *entry)
{
	uint64_t index = log_file->length++;

	if (index >= MOST_ENTRIES) {
		stop_recording();
		return NULL;
	}
	publish(&log_file->entries[index], entry);
	return &log_file->entries[index];
}

static bool has_module_of(uint64_t address)
{
	for (uint64_t i = 0; i < log_file->module_count; i++)
		if (address >= log_file->modules[i].start && address < log_file->modules[i].end)
			return true;
	return false;
}

static int add_module_if_it_has(struct dl_phdr_info *object, size_t size, void *wanted)
{
	uint64_t address = (uintptr_t) wanted;

	(void) size;
	for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
		uint64_t start = object->dlpi_addr + part->p_vaddr;

		if (part->p_type != PT_LOAD || address < start || address >= start + part->p_memsz)
			continue;
		take(&mapping);
		if (log_file->module_count < MOST_MODULES && !has_module_of(address)) {
			struct module *module = &log_file->modules[log_file->module_count];

			module->start = start;
			module->end = start + part->p_memsz;
			module->base = object->dlpi_addr;
			if (!realpath(*object->dlpi_name ? object->dlpi_name : "/proc/self/exe", module->path))
				module->path[0] = '\0';
			log_file->module_count++;
		}
		drop(&mapping);
		return 1;
	}
	return 0;
}

/* Notes the file that some code came from, so that its function can be named afterwards. */
static void note_module_of(uint64_t address)
{
	if (address && !has_module_of(address))
		dl_iterate_phdr(add_module_if_it_has, (void *) address);
}

/* A child that uses its parent's objects carries on its parent's story. */
static void inherit_log(void)
{
	take(&opening);
	for (uint64_t i = 0; parents_log && i < parents_length && i < MOST_ENTRIES; i++) {
		append(&parents_log->entries[i]);
		for (int frame = 0; frame < NOTED_FRAMES; frame++)
			note_module_of(parents_log->entries[i].frames[frame]);
	}
	parents_log = NULL;
	drop(&opening);
}

static void forget_log_in_child(void)
{
	if (log_file)
		parents_log = log_file;
	log_file = NULL;
	forks++;
	drop(&opening);
	drop(&mapping);
}

static void measure_log_before_fork(void)
{
	if (log_file)
		parents_length = log_file->length;
}
