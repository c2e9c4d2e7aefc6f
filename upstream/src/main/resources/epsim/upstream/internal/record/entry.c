/* ==== The way in. Every object descends from a fabric, so only the two functions that open one are replaced. ==== */

/* The library that a program has looked fi_fabric up in, if it has. */
static void *_Atomic chosen_library;

EXPORTED int fi_fabric2(struct fi_info *info, struct fid_fabric **fabric, uint64_t flags, void *context);

static void *module_base(const void *address)
{
	Dl_info place;

	return address && dladdr(address, &place) ? place.dli_fbase : NULL;
}

static void *symbol_in(const char *path, const char *name)
{
	void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD), *found = library ? real_dlsym()(library, name) : NULL;

	if (library)
		dlclose(library);
	return module_base(found) == module_base(&chosen_library) ? NULL : found;
}

/* A plugin's libfabric is not among the global symbols, and may have another file name. */
static void *in_libfabric(const char *name, const void *caller)
{
	void *found = NULL;
	Dl_info place;

	if (chosen_library && dladdr(chosen_library, &place))
		found = symbol_in(place.dli_fname, name);
	if (!found)
		found = real_dlsym()(RTLD_NEXT, name);
	if (!found && caller && dladdr(caller, &place))
		found = symbol_in(place.dli_fname, name);
	return found ? found : symbol_in("libfabric.so.1", name);
}

static void note_version(const void *caller)
{
	char *(*describe)(const void *, enum fi_type) = in_libfabric("fi_tostr", caller);

	if (describe && !library_version[0])
		snprintf(library_version, sizeof library_version, "%s", describe("", FI_TYPE_VERSION));
}

/* Providers open fabrics of their own, in fi_getinfo too. */
static int open_fabric(const char *name, const long *arguments, const void *caller)
{
	struct fid_fabric **fabric = (struct fid_fabric **) arguments[1];
	bool programs = !my.inside++;
	function real = in_libfabric(name, caller);
	int result = real ? (int) pass_on(real, arguments) : -FI_ENOSYS;
	struct object *object;

	if (result == 0 && programs && module_base(caller) != module_base(real) && (object = new_object())) {
		note_version(caller);
		object->number = ++object_count;
		if (is_recording())
			wrap(&(*fabric)->fid, object);
	}
	my.inside--;
	return result;
}

EXPORTED int fi_fabric(struct fi_fabric_attr *attributes, struct fid_fabric **fabric, void *context)
{
	return open_fabric("fi_fabric", (long[ARGUMENTS]){(long) attributes, (long) fabric, (long) context},
			   __builtin_return_address(0));
}

EXPORTED int fi_fabric2(struct fi_info *info, struct fid_fabric **fabric, uint64_t flags, void *context)
{
	return open_fabric("fi_fabric2", (long[ARGUMENTS]){(long) info, (long) fabric, (long) flags, (long) context},
			   __builtin_return_address(0));
}

static bool opens_fabric(const char *name)
{
	return is_named(name, "fi_fabric") || is_named(name, "fi_fabric2");
}

static void *stand_in_for(const char *name, void *found)
{
	void *stand_in = is_named(name, "fi_fabric") ? (void *) fi_fabric : (void *) fi_fabric2;

	if (found == stand_in)
		return in_libfabric(name, NULL) ? stand_in : NULL;
	if (found)
		chosen_library = found;
	return found ? stand_in : NULL;
}

/* These two must end in a jump, as they do when optimised: RTLD_NEXT depends on who the caller is. */
EXPORTED void *dlsym(void *library, const char *name)
{
	if (library != RTLD_NEXT && opens_fabric(name))
		return stand_in_for(name, real_dlsym()(library, name));
	return real_dlsym()(library, name);
}

EXPORTED void *dlvsym(void *library, const char *name, const char *version)
{
	if (library != RTLD_NEXT && opens_fabric(name))
		return stand_in_for(name, real_dlvsym()(library, name, version));
	return real_dlvsym()(library, name, version);
}

/* Only the thread that forked is left, so no lock of the recorder's has an owner. */
static void start_afresh_in_child(void)
{
	forget_log_in_child();
	drop(&channel_lock);
	drop(&resting_lock);
	memset(bucket_locks, 0, sizeof bucket_locks);
	if (my.thread)
		memset(my.thread->tallies, 0, sizeof my.thread->tallies);
}

/* A provider that forks within a call goes on with that call in the child. */
static void after_fork_in_child(void)
{
	if (!my.inside)
		start_afresh_in_child();
}

__attribute__((constructor)) static void start(void)
{
	pthread_key_create(&thread_end, end_thread);
	pthread_atfork(measure_log_before_fork, NULL, after_fork_in_child);
}
