/* ==== Steering: locks. The program defines these functions, so that the library and the device call them. ==== */

#define REAL(function) ({ static __typeof__(&function) real; real ? real : (real = dlsym(RTLD_NEXT, #function)); })

struct destroyed_lock {
	struct destroyed_lock *older;
	uintptr_t inverted; /* So that a checker does not take it for a pointer to a block that has leaked. */
	struct stack destroyed_at;
};

static struct destroyed_lock *destroyed_locks;

static struct destroyed_lock **destroyed_entry(const volatile void *lock)
{
	struct destroyed_lock **entry = &destroyed_locks;

	while (*entry && (*entry)->inverted != ~(uintptr_t) lock)
		entry = &(*entry)->older;
	return entry;
}

static void note_destroyed(const volatile void *lock)
{
	struct destroyed_lock *entry;

	if (!is_in_library())
		return;
	entry = zeroed(1, sizeof *entry);
	*entry = (struct destroyed_lock){.older = destroyed_locks, .inverted = ~(uintptr_t) lock};
	take_stack(&entry->destroyed_at);
	destroyed_locks = entry;
}

static void note_made(const volatile void *lock)
{
	struct destroyed_lock **entry, *found;

	while (me && (found = *(entry = destroyed_entry(lock)))) {
		*entry = found->older;
		free(found);
	}
}

static void check_not_destroyed(const volatile void *lock)
{
	struct destroyed_lock *entry = is_in_library() ? *destroyed_entry(lock) : NULL;

	if (entry)
		fail_here("use-after-free", "a lock is used after it was destroyed", &entry->destroyed_at);
}

/* The lock is touched before it is checked, so that a memory checker speaks first if its memory is freed too. */
#define STEERED_LOCK(type, lock, trylock)                                                                              \
	int lock(type *it)                                                                                             \
	{                                                                                                              \
		int result;                                                                                            \
                                                                                                                       \
		if (!me)                                                                                               \
			return REAL(lock)(it);                                                                         \
		switch_point("lock");                                                                                  \
		while (result = trylock(it), check_not_destroyed(it), result == EBUSY)                                 \
			wait_in_library(BLOCKED);                                                                      \
		return result;                                                                                         \
	}

#define STEERED_LIFE(type, init, attributes, destroy, unlock)                                                          \
	int init(type *it, attributes how)                                                                             \
	{                                                                                                              \
		note_made(it);                                                                                         \
		return REAL(init)(it, how);                                                                            \
	}                                                                                                              \
	int destroy(type *it)                                                                                          \
	{                                                                                                              \
		int result = REAL(destroy)(it);                                                                        \
                                                                                                                       \
		note_destroyed(it);                                                                                    \
		switch_point("destroy");                                                                               \
		return result;                                                                                         \
	}                                                                                                              \
	int unlock(type *it)                                                                                           \
	{                                                                                                              \
		int result = REAL(unlock)(it);                                                                         \
                                                                                                                       \
		check_not_destroyed(it);                                                                               \
		switch_point("unlock");                                                                                \
		return result;                                                                                         \
	}

STEERED_LOCK(pthread_mutex_t, pthread_mutex_lock, pthread_mutex_trylock)
STEERED_LOCK(pthread_spinlock_t, pthread_spin_lock, pthread_spin_trylock)
STEERED_LOCK(pthread_rwlock_t, pthread_rwlock_rdlock, pthread_rwlock_tryrdlock)
STEERED_LOCK(pthread_rwlock_t, pthread_rwlock_wrlock, pthread_rwlock_trywrlock)
STEERED_LIFE(pthread_mutex_t, pthread_mutex_init, const pthread_mutexattr_t *, pthread_mutex_destroy, pthread_mutex_unlock)
STEERED_LIFE(pthread_spinlock_t, pthread_spin_init, int, pthread_spin_destroy, pthread_spin_unlock)
STEERED_LIFE(pthread_rwlock_t, pthread_rwlock_init, const pthread_rwlockattr_t *, pthread_rwlock_destroy, pthread_rwlock_unlock)
