/* ==== Steering: shared memory. A peer that is held still does not poll, and can be killed inside a lock. ==== */

static bool next_death_is_in_lock, a_lock_is_orphaned;

static bool is_in_a_region(const volatile void *address)
{
	FILE *maps = fopen("/proc/self/maps", "r");
	unsigned long start, end;
	bool found = false;
	char line[512];

	while (maps && !found && fgets(line, sizeof line, maps))
		found = strstr(line, name_prefix) && sscanf(line, "%lx-%lx", &start, &end) == 2 &&
			start <= (uintptr_t) address && (uintptr_t) address < end;
	if (maps)
		fclose(maps);
	return found;
}

/* A peer that is about to be killed stops short of releasing a region's lock. */
static int steered_pthread_spin_unlock(pthread_spinlock_t *lock)
{
	if (own_host != 0 && hosts[own_host].is_dying && is_in_a_region(lock)) {
		sem_post(&hosts[own_host].rests);
		for (;;)
			pause();
	}
	return pthread_spin_unlock(lock);
}

/* No thread of the application will release such a lock, so the caller spins as it would with no scheduler. */
static int steered_pthread_spin_lock(pthread_spinlock_t *lock)
{
	if (!a_lock_is_orphaned || !is_in_a_region(lock))
		return pthread_spin_lock(lock);
	while (pthread_spin_trylock(lock) != 0)
		;
	return 0;
}

/* The provider's handlers take a lock and remove files. The scheduler's own must see a crash first. */
static int steered_sigaction(int signal_number, const struct sigaction *action, struct sigaction *old)
{
	(void) action;
	return sigaction(signal_number, NULL, old);
}

static void prepare_wire(void)
{
	prepare_hosts();
	REDIRECT(pthread_spin_lock);
	REDIRECT(pthread_spin_unlock);
	REDIRECT(sigaction);
}

static void take_over_wire(void) {}

/* It dies with whatever it has not yet looked at. */
static void before_death(int number)
{
	struct held_host *host = &hosts[number];

	await_rest(&peers[number - 1]);
	if (next_death_is_in_lock) {
		host->is_dying = a_lock_is_orphaned = true;
		let_run(&peers[number - 1], false);
	}
	next_death_is_in_lock = host->is_dying = host->is_resting = false;
}

static bool arm_fault(const char *name)
{
	return strcmp(name, "killed-in-lock") == 0 && (next_death_is_in_lock = true);
}
