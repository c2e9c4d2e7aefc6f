/* ==== Steering: peers that are held still between the plan's events. ==== */

/* A peer's progress shows no sign of its inner steps, so it rests only after so many rounds with no completion. */
enum { IDLE_ROUNDS_OF_A_PEER = 6, MOST_HOSTS = 1024 };

/* In shared memory. */
static struct held_host {
	sem_t rests, may_run;
	atomic_bool is_resting, is_dying;
	atomic_uint events; /* How often its sockets have drained. */
	atomic_size_t written;
} *hosts;

static struct held_host *this_host;
static bool eager;

static int setting(const char *name, int otherwise)
{
	for (const struct move *move = moves; move < end_of_moves; move++)
		if (move->kind == MOVE_SET && strcmp(move->text, name) == 0)
			return move->number;
	return otherwise;
}

static void prepare_hosts(void)
{
	hosts = mapped(MOST_HOSTS * sizeof *hosts, MAP_SHARED);
	for (int i = 0; i < MOST_HOSTS; i++) {
		sem_init(&hosts[i].rests, true, 0);
		sem_init(&hosts[i].may_run, true, 0);
	}
	eager = setting("eager-peers", false);
}

static void peer_rests(int host, int orders)
{
	static int rounds;

	(void) orders;
	this_host = &hosts[host];
	if (++rounds % IDLE_ROUNDS_OF_A_PEER != 0)
		return;
	sem_post(&this_host->rests);
	while (sem_wait(&this_host->may_run) != 0)
		;
}

/* A peer that has crashed never rests, and its keeper says so. */
static void await_rest(struct peer *peer)
{
	struct held_host *host = &hosts[peer->host];

	while (!host->is_resting && poll(&(struct pollfd){peer->control[0], POLLIN, 0}, 1, 0) == 0) {
		struct timespec soon = {time(NULL) + 2, 0};

		host->is_resting = sem_timedwait(&host->rests, &soon) == 0;
	}
}

/* Returns whether it wrote something. */
static bool let_run(struct peer *peer, bool draining)
{
	struct held_host *host = &hosts[peer->host];
	size_t before = host->written;

	if (!is_alive(peer))
		return false;
	await_rest(peer);
	host->events += draining;
	host->is_resting = false;
	sem_post(&host->may_run);
	await_rest(peer);
	return host->written != before;
}

static bool advance_wire(void)
{
	bool moved = false;

	hosts->events++;
	for (struct peer *peer = peers; peer < peers + peer_count; peer++)
		moved |= let_run(peer, true);
	return moved;
}

static bool mentions(const char *event, const char *name)
{
	for (const char *at = event; (at = strstr(at, name)); at++)
		if ((at == event || at[-1] == ' ') && strchr(" '", at[strlen(name)]))
			return true;
	return false;
}

/* The model's events name their peer, as in "a packet from remote reaches ep". */
static bool follow_event(const char *name)
{
	hosts->events += mentions(name, "drains");
	for (struct peer *peer = peers; peer < peers + peer_count; peer++)
		if (mentions(name, peer->name))
			let_run(peer, true);
	return true;
}

static void before_step(void)
{
	for (struct peer *peer = peers; peer < peers + peer_count; peer++)
		if (is_alive(peer))
			await_rest(peer);
	if (eager)
		advance_wire();
}
