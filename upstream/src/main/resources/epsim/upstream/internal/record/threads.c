/* ==== What is kept for each thread: its locks, what it has learnt of the others, and its budgets. ==== */

enum { MOST_HELD = 16, TALLIES = 4096, PROBES = 16 };

/* For each thread, the end of its latest call that is known to have come before. */
struct knowledge {
	uint64_t of[MOST_THREADS];
};

/* How often a thread has made calls that are alike. */
struct tally {
	uint64_t key, count;
	struct entry *folded; /* The entry that further such calls are added to. */
	uint64_t stretch;
};

struct thread {
	int number; /* -1 until its first call. */
	bool has_news, retrying;
	struct entry *loop; /* That its latest read was added to. */
	atomic_int *entered; /* The count of users that its current call has raised. */
	uint64_t stretch; /* Changes with all that ends a polling loop. */
	struct knowledge known, logged;
	struct tally tallies[TALLIES];
};

struct holding {
	const void *lock;
	uint32_t serial;
	bool shared, unread; /* Unread: what was signalled under this lock is not yet taken in. */
};

static __thread struct {
	int inside; /* Above 0 within libfabric or the recorder, where no call is the program's own. */
	int held_count;
	uint32_t holdings;
	struct holding held[MOST_HELD];
	const void *last_released;
	void *routine;
	struct thread *thread;
} my __attribute__((tls_model("initial-exec")));

static atomic_int thread_count;
static pthread_key_t thread_end;

static struct thread *this_thread(void)
{
	if (!my.thread && (my.thread = pages(sizeof *my.thread))) {
		my.thread->number = -1;
		pthread_setspecific(thread_end, my.thread);
	}
	return my.thread;
}

/* Returns NULL if this thread's calls cannot be recorded. */
static struct thread_summary *calling_thread(void)
{
	struct thread *thread = is_recording() ? this_thread() : NULL;

	if (!thread)
		return NULL;
	if (thread->number < 0) {
		int number = thread_count++;

		if (number >= MOST_THREADS) {
			stop_recording();
			return NULL;
		}
		thread->number = number;
		log_file->threads[number].routine = (uintptr_t) my.routine;
		note_module_of((uintptr_t) my.routine);
	}
	return &log_file->threads[thread->number];
}

/* When the table has no room, the tally of another kind of call makes way. */
static struct tally *tally_of(uint64_t key)
{
	struct tally *tally = NULL;

	for (uint64_t probe = 0; probe < PROBES; probe++) {
		tally = &my.thread->tallies[(key + probe) % TALLIES];
		if (tally->key == key)
			return tally;
		if (!tally->key)
			break;
	}
	*tally = (struct tally){.key = key};
	return tally;
}

/* Budgets keep a long run from filling the log. They shrink once half of it is used, to leave room for the closes. */
static bool is_within(const struct tally *tally, uint64_t budget)
{
	return tally->count < (log_file->length < MOST_ENTRIES / 2 ? budget : 2);
}

static void note_locks(struct entry *entry)
{
	for (int i = 0; i < NOTED_LOCKS && i < my.held_count; i++) {
		const struct holding *held = &my.held[my.held_count - 1 - i];

		entry->locks[i] = mix((uintptr_t) held->lock, 0) << 33 | (uint64_t) held->shared << 32 | held->serial;
	}
}

struct unwinding {
	struct entry *entry;
	int depth;
};

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *frame, void *argument)
{
	struct unwinding *so_far = argument;
	uint64_t address = _Unwind_GetIP(frame);

	if (so_far->depth > 0 || address == so_far->entry->frames[0])
		so_far->entry->frames[so_far->depth++] = address;
	return so_far->depth < NOTED_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Without optimisation the first frame is only the inline function of libfabric's header. */
static void note_callers(struct entry *entry)
{
	_Unwind_Backtrace(note_frame, &(struct unwinding){entry, 0});
	for (int i = 0; i < NOTED_FRAMES; i++)
		note_module_of(entry->frames[i]);
}

static int threads_so_far(void)
{
	int count = thread_count;

	return count < MOST_THREADS ? count : MOST_THREADS;
}

/* Logs which calls of other threads the program has newly ordered before this one. */
static void log_news(uint64_t time)
{
	struct thread *thread = my.thread;

	for (int other = 0; thread->has_news && other < threads_so_far(); other++) {
		if (other == thread->number || thread->known.of[other] == thread->logged.of[other])
			continue;
		thread->logged.of[other] = thread->known.of[other];
		append(&(struct entry){.kind = AFTER, .thread = (uint64_t) thread->number, .begin = time, .end = time,
				       .other = (uint64_t) other, .value = thread->known.of[other]});
	}
	thread->has_news = false;
}

static struct entry *log_entry(const struct entry *entry)
{
	log_news(entry->begin);
	if (entry->kind != POLL)
		my.thread->stretch++;
	return append(entry);
}

static void leave_out(void)
{
	log_file->threads[my.thread->number].left_out++;
}
