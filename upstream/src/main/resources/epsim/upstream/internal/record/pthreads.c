/* ==== The functions of POSIX and C11 threads, each of which tells order.c what happened. ==== */

struct launch {
	void *(*routine)(void *);
	int (*c11_routine)(void *);
	void *argument;
	bool providers; /* A thread that libfabric starts is not the program's. */
	bool knows;
	struct knowledge known;
};

static struct launch *prepare_launch(void *argument)
{
	struct launch *launch = calloc(1, sizeof *launch);

	if (!launch)
		return NULL;
	launch->argument = argument;
	launch->providers = my.inside > 0;
	launch->knows = my.thread && !launch->providers && merge(&launch->known, &my.thread->known);
	return launch;
}

static void *run_thread(void *argument)
{
	struct launch *launch = argument;
	void *(*routine)(void *) = launch->routine;
	int (*c11_routine)(void *) = launch->c11_routine;

	argument = launch->argument;
	my.inside = launch->providers;
	my.routine = routine ? (void *) routine : (void *) c11_routine;
	if (launch->knows)
		learn(&launch->known);
	free(launch);
	return routine ? routine(argument) : (void *) (intptr_t) c11_routine(argument);
}

static int run_c11_thread(void *launch)
{
	return (int) (intptr_t) run_thread(launch);
}

EXPORTED int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *), void *argument)
{
	struct launch *launch = prepare_launch(argument);
	int result;

	if (!launch)
		return EAGAIN;
	launch->routine = routine;
	result = REAL(pthread_create)(thread, attributes, run_thread, launch);
	if (result != 0)
		free(launch);
	return result;
}

EXPORTED int thrd_create(thrd_t *thread, thrd_start_t routine, void *argument)
{
	struct launch *launch = prepare_launch(argument);
	int result;

	if (!launch)
		return thrd_nomem;
	launch->c11_routine = routine;
	result = REAL(thrd_create)(thread, run_c11_thread, launch);
	if (result != thrd_success)
		free(launch);
	return result;
}

/* Each function calls its first parameter 'it'. */
#define AROUND(function, parameters, arguments, before, on_success) \
	EXPORTED int function parameters \
	{ \
		int result; \
		before; \
		result = REAL(function) arguments; \
		if (result == 0) \
			on_success; \
		return result; \
	}
#define ON_SUCCESS(function, parameters, arguments, action) AROUND(function, parameters, arguments, (void) 0, action)
#define BEFORE(function, type, action) AROUND(function, (type *it), (it), action((const void *) it), (void) 0)
#define LOCKS(function, parameters, arguments, shared) \
	ON_SUCCESS(function, parameters, arguments, hold((const void *) it, shared))
#define DEADLINE const struct timespec *deadline

ON_SUCCESS(pthread_join, (pthread_t it, void **value), (it, value), hear(it))
ON_SUCCESS(pthread_tryjoin_np, (pthread_t it, void **value), (it, value), hear(it))
ON_SUCCESS(pthread_timedjoin_np, (pthread_t it, void **value, DEADLINE), (it, value, deadline), hear(it))
ON_SUCCESS(thrd_join, (thrd_t it, int *value), (it, value), hear(it))

LOCKS(pthread_mutex_lock, (pthread_mutex_t *it), (it), false)
LOCKS(pthread_mutex_trylock, (pthread_mutex_t *it), (it), false)
LOCKS(pthread_mutex_timedlock, (pthread_mutex_t *it, DEADLINE), (it, deadline), false)
BEFORE(pthread_mutex_unlock, pthread_mutex_t, let_go)
LOCKS(mtx_lock, (mtx_t *it), (it), false)
LOCKS(mtx_trylock, (mtx_t *it), (it), false)
LOCKS(mtx_timedlock, (mtx_t *it, DEADLINE), (it, deadline), false)
BEFORE(mtx_unlock, mtx_t, let_go)
LOCKS(pthread_spin_lock, (pthread_spinlock_t *it), (it), false)
LOCKS(pthread_spin_trylock, (pthread_spinlock_t *it), (it), false)
BEFORE(pthread_spin_unlock, pthread_spinlock_t, let_go)
LOCKS(pthread_rwlock_rdlock, (pthread_rwlock_t *it), (it), true)
LOCKS(pthread_rwlock_tryrdlock, (pthread_rwlock_t *it), (it), true)
LOCKS(pthread_rwlock_timedrdlock, (pthread_rwlock_t *it, DEADLINE), (it, deadline), true)
LOCKS(pthread_rwlock_wrlock, (pthread_rwlock_t *it), (it), false)
LOCKS(pthread_rwlock_trywrlock, (pthread_rwlock_t *it), (it), false)
LOCKS(pthread_rwlock_timedwrlock, (pthread_rwlock_t *it, DEADLINE), (it, deadline), false)
BEFORE(pthread_rwlock_unlock, pthread_rwlock_t, let_go)

/* A wait gives its mutex up, and has it again on return, even after a timeout. */
#define WAITS(function, parameters, arguments) \
	AROUND(function, parameters, arguments, if (let_go(mutex)) hold(mutex, false), hear((uintptr_t) it))

WAITS(pthread_cond_wait, (pthread_cond_t *it, pthread_mutex_t *mutex), (it, mutex))
WAITS(pthread_cond_timedwait, (pthread_cond_t *it, pthread_mutex_t *mutex, DEADLINE), (it, mutex, deadline))
WAITS(cnd_wait, (cnd_t *it, mtx_t *mutex), (it, mutex))
WAITS(cnd_timedwait, (cnd_t *it, mtx_t *mutex, DEADLINE), (it, mutex, deadline))
BEFORE(pthread_cond_signal, pthread_cond_t, signal_condition)
BEFORE(pthread_cond_broadcast, pthread_cond_t, signal_condition)
BEFORE(cnd_signal, cnd_t, signal_condition)
BEFORE(cnd_broadcast, cnd_t, signal_condition)

ON_SUCCESS(sem_init, (sem_t *it, int shared, unsigned value), (it, shared, value), start_channel((uintptr_t) it, value))
ON_SUCCESS(sem_wait, (sem_t *it), (it), take_semaphore(it))
ON_SUCCESS(sem_trywait, (sem_t *it), (it), take_semaphore(it))
ON_SUCCESS(sem_timedwait, (sem_t *it, DEADLINE), (it, deadline), take_semaphore(it))
BEFORE(sem_post, sem_t, give_semaphore)

#if __GLIBC_PREREQ(2, 30)
LOCKS(pthread_mutex_clocklock, (pthread_mutex_t *it, clockid_t clock, DEADLINE), (it, clock, deadline), false)
LOCKS(pthread_rwlock_clockrdlock, (pthread_rwlock_t *it, clockid_t clock, DEADLINE), (it, clock, deadline), true)
LOCKS(pthread_rwlock_clockwrlock, (pthread_rwlock_t *it, clockid_t clock, DEADLINE), (it, clock, deadline), false)
WAITS(pthread_cond_clockwait, (pthread_cond_t *it, pthread_mutex_t *mutex, clockid_t clock, DEADLINE),
      (it, mutex, clock, deadline))
ON_SUCCESS(sem_clockwait, (sem_t *it, clockid_t clock, DEADLINE), (it, clock, deadline), take_semaphore(it))
#endif

ON_SUCCESS(pthread_barrier_init, (pthread_barrier_t *it, const pthread_barrierattr_t *attributes, unsigned count),
	   (it, attributes, count), start_channel((uintptr_t) it, count))

EXPORTED int pthread_barrier_wait(pthread_barrier_t *it)
{
	uintptr_t round = arrive_at(it);
	int result = REAL(pthread_barrier_wait)(it);

	hear(round);
	return result;
}
