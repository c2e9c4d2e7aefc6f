/* ==== Steering: what is known of each thread. Only the one whose turn it is runs. ==== */

#include <semaphore.h>

enum thread_state {
	READY,   /* It has not begun, or has stopped at a switch point. */
	AT_STEP, /* It is about to make the call or step in its key. */
	WAITING, /* The application waits for something. */
	STALLED, /* The library waits, inside a call. */
	BLOCKED, /* It needs a lock that is held. */
	ENDED
};

struct steered_thread {
	enum thread_state state;
	sem_t turn;
	char key[KEY_SIZE], last_firm_key[KEY_SIZE];
	/* In the current call. */
	int points, stop_at, empty_polls;
	const struct move *move; /* The call in the plan, if that stops the thread inside it. */
	double cpu_at_call;
	struct stack blocked_at;
};

static struct steered_thread *threads;
/* NULL in the peers' processes and the library's own threads, which run freely. */
static _Thread_local struct steered_thread *me;
/* How many times slower than usual the program runs. */
static unsigned slowdown = 1;

#define TELL(format, ...) dprintf(STDOUT_FILENO, "steering: " format "\n", __VA_ARGS__)

static double seconds_on(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

static struct actor *actor_of(const struct steered_thread *thread)
{
	return &actors[thread - threads];
}

static bool can_run(const struct steered_thread *thread)
{
	return thread->state != ENDED && (set_up || actor_of(thread)->plan.role != THREAD);
}
