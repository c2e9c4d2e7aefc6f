/*
 * ==== The program's own ordering. ====
 * Knowledge travels with thread starts and joins, conditions, semaphores and barriers, as in a vector clock. It does not
 * travel with a plain lock, since timing alone decides who gets that first.
 */

enum { CHANNELS = 2048 };

/* What passes through one object of the program's. When they run out one is forgotten, and with it some order. */
struct channel {
	_Atomic uintptr_t key;
	unsigned initial, arrivals; /* The first value of a semaphore, or the size of a barrier. */
	struct knowledge *knowledge;
};

static struct channel channels[CHANNELS];
static atomic_bool channel_lock;

static struct channel *find_channel(uintptr_t key)
{
	for (uint64_t probe = 0, first = mix(key, 0); probe < PROBES; probe++) {
		struct channel *channel = &channels[(first + probe) % CHANNELS];
		uintptr_t found = channel->key;

		if (found == key)
			return channel;
		if (!found)
			break;
	}
	return NULL;
}

static void clear_channel(struct channel *channel)
{
	channel->initial = channel->arrivals = 0;
	if (channel->knowledge)
		memset(channel->knowledge, 0, (size_t) threads_so_far() * sizeof(uint64_t));
}

static struct channel *make_channel(uintptr_t key)
{
	struct channel *channel = find_channel(key);

	if (channel)
		return channel;
	for (uint64_t probe = 0, first = mix(key, 0); probe < PROBES && (!channel || channel->key); probe++)
		channel = &channels[(first + probe) % CHANNELS];
	clear_channel(channel);
	channel->key = key;
	return channel;
}

/* A signal handler may post a semaphore, and must then not wait for the thread that it interrupted. */
static void enter_channels(void)
{
	my.inside++;
	take(&channel_lock);
}

static void leave_channels(void)
{
	drop(&channel_lock);
	my.inside--;
}

static bool merge(struct knowledge *into, const struct knowledge *from)
{
	bool changed = false;

	for (int i = 0, count = threads_so_far(); i < count; i++) {
		if (from->of[i] > into->of[i]) {
			into->of[i] = from->of[i];
			changed = true;
		}
	}
	return changed;
}

static void learn(const struct knowledge *from)
{
	if (this_thread() && merge(&my.thread->known, from))
		my.thread->has_news = true;
}

static void tell(uintptr_t key)
{
	struct channel *channel;

	if (my.inside || !my.thread)
		return;
	enter_channels();
	channel = make_channel(key);
	if (channel->knowledge || (channel->knowledge = pages(sizeof *channel->knowledge)))
		merge(channel->knowledge, &my.thread->known);
	leave_channels();
}

static void hear(uintptr_t key)
{
	struct channel *channel;

	if (my.inside || !thread_count || !find_channel(key))
		return;
	enter_channels();
	channel = find_channel(key);
	if (channel && channel->knowledge)
		learn(channel->knowledge);
	leave_channels();
}

static void start_channel(uintptr_t key, unsigned initial)
{
	struct channel *channel;

	if (my.inside)
		return;
	enter_channels();
	channel = make_channel(key);
	clear_channel(channel);
	channel->initial = initial;
	leave_channels();
}

/* A barrier has two channels by turns, so that a fast thread's next round does not reach a slow one. */
static uintptr_t arrive_at(const void *barrier)
{
	uintptr_t key = (uintptr_t) barrier;
	struct channel *channel;

	if (my.inside)
		return key;
	enter_channels();
	channel = find_channel(key);
	if (channel && channel->initial)
		key += channel->arrivals++ / channel->initial % 2;
	leave_channels();
	tell(key);
	return key;
}

static struct holding *holding_of(const void *lock)
{
	for (int i = my.held_count - 1; i >= 0; i--)
		if (my.held[i].lock == lock)
			return &my.held[i];
	return NULL;
}

static void hold(const void *lock, bool shared)
{
	if (!my.inside && my.held_count < MOST_HELD)
		my.held[my.held_count++] = (struct holding){lock, ++my.holdings, shared, true};
}

/* A thread that finds its condition true never waits. So taking a condition's mutex counts as hearing its signals. */
static void read_under(struct holding *held)
{
	if (held->unread)
		hear((uintptr_t) held->lock);
	held->unread = false;
}

/* Returns whether this thread held it. */
static bool let_go(const void *lock)
{
	struct holding *held = my.inside ? NULL : holding_of(lock);

	if (!held)
		return false;
	read_under(held);
	for (my.held_count--; held < my.held + my.held_count; held++)
		held[0] = held[1];
	my.last_released = lock;
	return true;
}

static void signal_condition(const void *condition)
{
	const void *mutex = my.last_released;

	if (my.inside)
		return;
	if (my.held_count > 0) {
		/* It took the mutex to signal, and not to wait. */
		my.held[my.held_count - 1].unread = false;
		mutex = my.held[my.held_count - 1].lock;
	}
	tell((uintptr_t) condition);
	if (mutex)
		tell((uintptr_t) mutex);
}

/* A semaphore that starts at 1 is a lock for as long as whoever took it gives it back. */
static void take_semaphore(const void *semaphore)
{
	struct channel *channel = find_channel((uintptr_t) semaphore);

	hear((uintptr_t) semaphore);
	if (channel && channel->initial == 1) {
		let_go(semaphore);
		hold(semaphore, false);
	}
}

static void give_semaphore(const void *semaphore)
{
	if (!let_go(semaphore))
		tell((uintptr_t) semaphore);
}

/* The call in which a thread is cancelled ends with the thread. */
static void end_last_call(struct thread *thread)
{
	struct entry *current = log_file && thread->number >= 0 ? &log_file->threads[thread->number].current : NULL;

	if (thread->entered)
		--*thread->entered;
	if (current && current->kind != NOTHING && !current->end) {
		thread->known.of[thread->number] = current->end = tick();
		log_entry(current);
		current->kind = NOTHING;
	}
	my.inside = 0;
}

static void end_thread(void *thread)
{
	end_last_call(thread);
	start_channel(pthread_self(), 0);
	tell(pthread_self());
	my.thread = NULL;
	munmap(thread, sizeof(struct thread));
}
