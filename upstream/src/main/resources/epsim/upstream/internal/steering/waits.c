/* ==== Steering: the library's waits and its clock. No thread sleeps in the kernel: it gives up its turn and looks again. ==== */

#include <sys/epoll.h>

enum { POLLS_OF_A_TURN = 32, POLLS_OF_A_CALL = 256 };

static int steered_clock_gettime(clockid_t clock, struct timespec *time)
{
	if (!me)
		return clock_gettime(clock, time);
	now += MICROSECOND;
	*time = (struct timespec){now / SECOND, now % SECOND};
	return 0;
}

/* 0 stands for never. */
static int64_t deadline_of(int timeout_ms)
{
	return timeout_ms < 0 ? 0 : now + (int64_t) timeout_ms * MILLISECOND;
}

/* Gives the other threads a turn, unless the wait has had its time. */
static bool keeps_waiting(int64_t deadline)
{
	if (deadline && now >= deadline)
		return false;
	me->wakes_at = deadline;
	wait_in_library(STALLED);
	me->wakes_at = 0;
	return true;
}

/* A loop whose descriptor stays ready never sleeps. The kernel would let others run meanwhile, and so must this. */
static void note_poll(void)
{
	switch_point("poll");
	if (is_in_library() && ++me->empty_polls % (me->function ? POLLS_OF_A_TURN : POLLS_OF_A_CALL) == 0)
		wait_in_library(me->function ? STALLED : POLLING);
}

static int steered_poll(struct pollfd *files, nfds_t count, int timeout_ms)
{
	int64_t deadline;
	int ready;

	if (!me)
		return poll(files, count, timeout_ms);
	note_poll();
	deadline = deadline_of(timeout_ms);
	while ((ready = poll(files, count, 0)) == 0 && keeps_waiting(deadline))
		;
	return ready;
}

static int steered_epoll_wait(int set, struct epoll_event *events, int most, int timeout_ms)
{
	int64_t deadline;
	int ready;

	if (!me)
		return epoll_wait(set, events, most, timeout_ms);
	note_poll();
	deadline = deadline_of(timeout_ms);
	while ((ready = epoll_wait(set, events, most, 0)) == 0 && keeps_waiting(deadline))
		;
	return ready;
}

static void await_input(int file)
{
	switch_point("read");
	while (me && !(fcntl(file, F_GETFL) & O_NONBLOCK) && poll(&(struct pollfd){file, POLLIN, 0}, 1, 0) == 0)
		keeps_waiting(0);
}

static ssize_t steered_read(int file, void *bytes, size_t size)
{
	await_input(file);
	return read(file, bytes, size);
}

static ssize_t steered_recv(int file, void *bytes, size_t size, int flags)
{
	if (!(flags & MSG_DONTWAIT))
		await_input(file);
	return recv(file, bytes, size, flags);
}

/* POSIX lets a wait end for no reason, so its caller looks again. */
static int wait_on_condition(pthread_mutex_t *mutex, int64_t deadline)
{
	bool in_time;

	pthread_mutex_unlock(mutex);
	in_time = keeps_waiting(deadline);
	pthread_mutex_lock(mutex);
	return in_time ? 0 : ETIMEDOUT;
}

static int steered_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex)
{
	return me ? wait_on_condition(mutex, 0) : pthread_cond_wait(condition, mutex);
}

static int steered_pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *until)
{
	return me ? wait_on_condition(mutex, (int64_t) until->tv_sec * SECOND + until->tv_nsec)
		  : pthread_cond_timedwait(condition, mutex, until);
}

static int steered_sched_yield(void)
{
	if (me)
		keeps_waiting(0);
	return 0;
}

static void take_over_waits(void)
{
	now = (int64_t) time(NULL) * SECOND;
	REDIRECT(clock_gettime);
	REDIRECT(poll);
	REDIRECT(epoll_wait);
	REDIRECT(read);
	REDIRECT(recv);
	REDIRECT(pthread_cond_wait);
	REDIRECT(pthread_cond_timedwait);
	REDIRECT(sched_yield);
}
