/* ==== Steering: what is known of each thread. Only the one whose turn it is runs. ==== */

#include <semaphore.h>

enum { MOST_LIBRARY_THREADS = 256 };

enum thread_state {
	READY,   /* It has not begun, or has stopped at a switch point. */
	AT_STEP, /* It is about to make the call or step in its key. */
	WAITING, /* The application waits for something. */
	STALLED, /* The library sleeps, inside a call. */
	POLLING, /* The library polls in vain, inside a call. */
	BLOCKED, /* It needs a lock that is held. */
	ENDED
};

struct steered_thread {
	struct actor *actor;
	enum thread_state state;
	sem_t turn;
	char key[KEY_SIZE], last_firm_key[KEY_SIZE];
	bool called_since_wait;
	int64_t wakes_at, gives_up_at; /* When its wait in the library times out, and its step's; or 0. */
	struct stack waits_at;
	/* In the current call. */
	int points, stop_at, empty_polls, allocations;
	const struct move *stopping;                /* The call in the plan, if that stops the thread inside it. */
	const struct move *starving, *end_starving; /* The moves among these that make its allocations fail. */
	double busy_since;
	/* For a thread of the library's own. */
	void *(*function)(void *), *argument;
};

/* The scenario's actors, and then the library's own threads. */
static struct steered_thread *threads;
static int thread_count;
/* NULL in the peers' processes, which are not steered thread by thread. */
static _Thread_local struct steered_thread *me;
/* The library's clock, in nanoseconds. It moves with the run and not with the machine's, so load changes nothing. */
static int64_t now;

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND, SECOND = 1000 * MILLISECOND };

#define TELL(format, ...) print("steering: " format "\n", __VA_ARGS__)

static void switch_point(const char *what);
static void wait_in_library(enum thread_state state);

static double seconds_on(clockid_t clock)
{
	struct timespec time;

	clock_gettime(clock, &time);
	return (double) time.tv_sec + (double) time.tv_nsec / SECOND;
}

static struct steered_thread *add_thread(struct actor *actor)
{
	struct steered_thread *thread = &threads[thread_count++];

	thread->actor = actor;
	sem_init(&thread->turn, 0, 0);
	return thread;
}

static const char *name_of(const struct steered_thread *thread)
{
	return thread->actor->plan.name;
}

static struct steered_thread *thread_named(const char *name)
{
	for (int i = 0; i < thread_count; i++)
		if (strcmp(name_of(&threads[i]), name) == 0)
			return &threads[i];
	return NULL;
}

/* The one that many places further round. */
static struct steered_thread *thread_after(const struct steered_thread *thread, int places)
{
	return &threads[(thread - threads + places) % thread_count];
}

static bool can_run(const struct steered_thread *thread)
{
	return thread->state != ENDED && (set_up || thread->actor->plan.role != THREAD);
}

static bool is_in_library(void)
{
	return me && self->in_call;
}

/* The last such line before a failure says in which call that happened. */
static void tell_who_runs(void)
{
	static const struct steered_thread *told;
	static char told_key[KEY_SIZE];

	if (told == me && strcmp(told_key, me->key) == 0)
		return;
	told = me;
	memcpy(told_key, me->key, KEY_SIZE);
	TELL("%s is in %s", name_of(me), me->key);
}

static int64_t sooner(int64_t earliest, int64_t timeout)
{
	return timeout > now && (!earliest || timeout < earliest) ? timeout : earliest;
}

static void let_earliest_timeout_run_out(void)
{
	int64_t earliest = 0;

	for (int i = 0; i < thread_count; i++)
		earliest = sooner(sooner(earliest, threads[i].wakes_at), threads[i].gives_up_at);
	if (earliest)
		now = earliest;
}
