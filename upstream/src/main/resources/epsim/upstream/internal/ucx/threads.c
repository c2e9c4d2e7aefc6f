/* ==== Threads, which run one at a time and change places between calls, and the objects that they name ==== */

/* A wait is a hang once every thread has polled so often, with the peers running in between, and no step has ended. */
enum { PATIENT_LAPS = 50, HANG_LAPS = 1000, MOST_THREADS = 256, MOST_KEPT = 256 };

struct thread {
	const struct thread_spec *spec;
	/* As other threads spell it, always with its copy's number. */
	char name[128];
	pthread_t id;
	bool has_ended;
	/* What it needs from the library, if it waits for that. */
	const char *awaited;
	const char *last_call;
};

struct object {
	struct object *older;
	const struct thread *maker;
	const char *name;
	/* Its step has failed or was skipped, and so the steps that use it are skipped. */
	bool is_absent;
	/* What UCX gave: a context, a worker, an endpoint, a key, a memory handle or a request. */
	void *handle;
	/* The worker of an endpoint or a request, the endpoint of a key, or the context of memory. */
	struct object *parent;

	/* Of a worker: what its handlers have had. Each entry is the data that was kept, or NULL. */
	int number, messages;
	void *kept[MOST_KEPT];
	/* Of an endpoint. */
	struct peer *peer;
	ucs_status_t error;
	bool closes_on_error, is_closed_by_handler;
	/* Of a request: what it is for. */
	const char *purpose;
	/* Of a mutex. */
	bool is_locked;
};

static struct thread threads[MOST_THREADS] = {{.name = "main"}};
static int thread_count = 1;
static __thread struct thread *me = threads;
static struct thread *turn = threads;
static pthread_mutex_t baton = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_changed = PTHREAD_COND_INITIALIZER;
static struct object *newest_object;
static int laps_without_a_step;

static void await_turn(void)
{
	while (turn != me)
		pthread_cond_wait(&turn_changed, &baton);
	running = pthread_self();
}

static void pass_turn(void)
{
	do
		turn = &threads[choose(thread_count)];
	while (turn->has_ended);
	pthread_cond_broadcast(&turn_changed);
}

void let_others_run(void)
{
	restart_spin_clock();
	let_a_moment_pass();
	pass_turn();
	await_turn();
}

static void lap(void)
{
	if (++laps_without_a_step > PATIENT_LAPS * thread_count && laps_without_a_step % thread_count == 0)
		run_peers();
	if (laps_without_a_step > HANG_LAPS * thread_count) {
		TELL("FAILURE %s", "hang: nothing more happens");
		for (struct thread *thread = threads; thread < threads + thread_count; thread++)
			if (thread->awaited)
				TELL("%s is stuck after it began to wait for %s", thread->name, thread->awaited);
		_exit(FAILED);
	}
	let_others_run();
}

/* Logs a call, so that a failure can be laid at its door. Of several polls in a row, the first will do. */
static void announce(const char *function)
{
	static const struct thread *last_caller;

	if (last_caller != me || strcmp(me->last_call, function) != 0 || strcmp(function, "ucp_worker_progress") != 0)
		TELL("%s is in %s", me->name, function);
	last_caller = me;
	me->last_call = function;
}

#define CALL(function, ...) (announce(#function), function(__VA_ARGS__))

static struct object *new_object(void)
{
	struct object *object = allocate(sizeof *object);

	*object = (struct object){.older = newest_object, .maker = me, .is_absent = true};
	return newest_object = object;
}

static struct object *made_by(const struct thread *maker, const char *name)
{
	struct object *object = newest_object;

	while (object && ((maker && object->maker != maker) || !object->name || strcmp(object->name, name) != 0))
		object = object->older;
	return object;
}

/* A plain name is the thread's own object, or else the main thread's. One with an owner waits for that thread. */
static struct object *find(const char *name)
{
	const char *dot = strchr(name, '.');
	struct object *object = NULL;

	if (!dot)
		object = made_by(me, name) ? made_by(me, name) : made_by(threads, name);
	for (struct thread *owner = threads; dot && owner < threads + thread_count; owner++)
		if (strncmp(owner->name, name, (size_t) (dot - name)) == 0 && !owner->name[dot - name])
			while (!(object = made_by(owner, dot + 1)) && !owner->has_ended)
				lap();
	return object && !object->is_absent ? object : NULL;
}

/* Whether every copy of that thread has ended, or that signal was raised. */
static bool is_done(const char *name)
{
	bool is_thread = false;

	for (struct thread *thread = threads + 1; thread < threads + thread_count; thread++) {
		if (strcmp(thread->spec->name, name) == 0 && !thread->has_ended)
			return false;
		is_thread |= strcmp(thread->spec->name, name) == 0;
	}
	return is_thread || made_by(NULL, name);
}

void wait_for(const char *thread_or_signal)
{
	while (!is_done(thread_or_signal))
		lap();
}

void raise_signal(const char *name)
{
	new_object()->name = name;
}

void make_mutex(const char *name)
{
	struct object *mutex = new_object();

	mutex->name = name;
	mutex->is_absent = false;
}

void lock_mutex(const char *name)
{
	struct object *mutex = find(name);

	NEED(mutex != NULL);
	while (mutex->is_locked)
		lap();
	mutex->is_locked = true;
}

void unlock_mutex(const char *name)
{
	find(name)->is_locked = false;
}

bool had_error(const char *name)
{
	struct object *ep = find(name);

	return ep && ep->error != UCS_OK;
}

static void *run_thread(void *thread)
{
	me = thread;
	pthread_mutex_lock(&baton);
	await_turn();
	me->spec->steps();
	me->has_ended = true;
	laps_without_a_step = 0;
	pass_turn();
	pthread_mutex_unlock(&baton);
	return NULL;
}

static void run_threads(void)
{
	for (const struct thread_spec *spec = scenario.threads; spec->name; spec++) {
		for (int copy = 0; copy < spec->copies; copy++) {
			struct thread *thread = &threads[thread_count];

			NEED(thread_count++ < MOST_THREADS);
			thread->spec = spec;
			snprintf(thread->name, sizeof thread->name, "%s[%d]", spec->name, copy);
			NEED(pthread_create(&thread->id, NULL, run_thread, thread) == 0);
		}
	}
	for (const struct thread_spec *spec = scenario.threads; spec->name; spec++)
		wait_for(spec->name);
	for (int i = 1; i < thread_count; i++)
		pthread_join(threads[i].id, NULL);
}
