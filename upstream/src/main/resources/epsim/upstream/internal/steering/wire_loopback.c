/* ==== Steering: sockets. The kernel delivers at once, so an event only gives the peers time to answer. ==== */

enum { SETTLING_NAP_NS = 100000, MOST_SETTLING_NAPS = 10000 };

/* For each host, in shared memory: how often it has found nothing to do. */
static atomic_uint *rests;

static void prepare_wire(void)
{
	rests = mapped((size_t) actor_count * sizeof *rests, MAP_SHARED);
}

static void take_over_wire(void)
{
}

static void peer_rests(int host)
{
	rests[host]++;
}

/* The round before a peer's next rest may have begun too early, so this waits for the one after it. */
static bool advance_wire(void)
{
	for (struct peer *peer = peers; peer < peers + peer_count; peer++) {
		unsigned before = rests[peer->host];

		for (int naps = 0; is_alive(peer) && rests[peer->host] - before < 2 && naps < MOST_SETTLING_NAPS; naps++)
			nanosleep(&(struct timespec){.tv_nsec = SETTLING_NAP_NS}, NULL);
	}
	return false;
}

static bool follow_event(const char *name)
{
	(void) name;
	advance_wire();
	return true;
}

static void arm_fault(const char *name)
{
	need(-FI_ENOSYS, name);
}
