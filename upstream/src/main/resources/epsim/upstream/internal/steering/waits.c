/* ==== Steering: switch points. The program defines these functions, so the library calls them in place of libc's. ==== */

#include <sys/epoll.h>

/* More empty polls than one pass over all of a call's queues makes. */
enum { EMPTY_POLLS_OF_A_WAIT = 16, MOST_TOLD_POINTS = 200 };

#define REAL(function) ({ static __typeof__(&function) real; real ? real : (real = dlsym(RTLD_NEXT, #function)); })

static void switch_point(const char *what, const void *caller)
{
	if (!me || !self->in_call)
		return;
	/* From these lines epsim learns where else the thread could have stopped. */
	if (++me->points <= MOST_TOLD_POINTS && me->move)
		TELL("line %td point %d %s: %s", me->move - moves + 1, me->points, function_at(caller), what);
	if (me->points == me->stop_at || me == borrower)
		offer_turn(READY);
}

static void wait_in_library(enum thread_state state)
{
	take_stack(&me->blocked_at);
	offer_turn(state);
	me->state = READY;
}

static void found_nothing(void)
{
	if (me && self->in_call && ++me->empty_polls % EMPTY_POLLS_OF_A_WAIT == 0)
		wait_in_library(STALLED);
}

/* Only EBUSY means that it is held: a destroyed mutex gives EINVAL. */
#define STEERED_LOCK(type, lock, trylock)                                                                              \
	int lock(type *it)                                                                                             \
	{                                                                                                              \
		int result;                                                                                            \
                                                                                                                       \
		if (!me)                                                                                               \
			return REAL(lock)(it);                                                                         \
		switch_point("lock", __builtin_return_address(0));                                                     \
		while ((result = trylock(it)) == EBUSY)                                                                \
			wait_in_library(BLOCKED);                                                                      \
		return result;                                                                                         \
	}

#define STEERED_UNLOCK(type, unlock)                                                                                   \
	int unlock(type *it)                                                                                           \
	{                                                                                                              \
		int result = REAL(unlock)(it);                                                                         \
                                                                                                                       \
		switch_point("unlock", __builtin_return_address(0));                                                   \
		return result;                                                                                         \
	}

STEERED_LOCK(pthread_mutex_t, pthread_mutex_lock, pthread_mutex_trylock)
STEERED_LOCK(pthread_spinlock_t, pthread_spin_lock, pthread_spin_trylock)
STEERED_LOCK(pthread_rwlock_t, pthread_rwlock_rdlock, pthread_rwlock_tryrdlock)
STEERED_LOCK(pthread_rwlock_t, pthread_rwlock_wrlock, pthread_rwlock_trywrlock)
STEERED_UNLOCK(pthread_mutex_t, pthread_mutex_unlock)
STEERED_UNLOCK(pthread_spinlock_t, pthread_spin_unlock)
STEERED_UNLOCK(pthread_rwlock_t, pthread_rwlock_unlock)

/* POSIX lets a wait end for no reason, so its caller looks again. */
int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex)
{
	if (!me)
		return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &(struct timespec){.tv_sec = INT32_MAX});
	pthread_mutex_unlock(mutex);
	wait_in_library(STALLED);
	return pthread_mutex_lock(mutex);
}

/* Gives the other threads a turn. Returns false once a wait that began then has had its time. */
static bool keeps_waiting(double began, int timeout_ms)
{
	wait_in_library(STALLED);
	return timeout_ms < 0 || (seconds_on(CLOCK_MONOTONIC) - began) * 1000 < timeout_ms;
}

int poll(struct pollfd *files, nfds_t count, int timeout_ms)
{
	double began = seconds_on(CLOCK_MONOTONIC);
	int ready;

	if (!me || !timeout_ms)
		return REAL(poll)(files, count, timeout_ms);
	while ((ready = REAL(poll)(files, count, 0)) == 0 && keeps_waiting(began, timeout_ms))
		;
	return ready;
}

int epoll_wait(int set, struct epoll_event *events, int most, int timeout_ms)
{
	double began = seconds_on(CLOCK_MONOTONIC);
	int ready;

	if (!me || !timeout_ms)
		return REAL(epoll_wait)(set, events, most, timeout_ms);
	while ((ready = REAL(epoll_wait)(set, events, most, 0)) == 0 && keeps_waiting(began, timeout_ms))
		;
	return ready;
}
