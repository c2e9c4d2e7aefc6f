/* ==== The peers, as the application sees them. ==== */

static struct peer *peers;
static int peer_count;

static struct peer *peer_named(const char *name)
{
	struct peer *peer = peers;

	while (strcmp(peer->name, name) != 0)
		peer++;
	return peer;
}

static bool is_alive(struct peer *peer)
{
	return peer->life % 2 == 1;
}

static void start_peer(struct peer *peer)
{
	struct introduction *introduction = zeroed(1, sizeof *introduction);

	NEED(write(peer->control[0], &(int){peer->life + 1}, sizeof(int)));
	NEED(read(peer->control[0], introduction, sizeof *introduction));
	need(introduction->process ? 0 : -FI_EOTHER, "starting a peer");
	peer->latest = introduction;
	peer->life++;
}

static void kill_peer(struct peer *peer)
{
	if (is_alive(peer)) {
		STEER(peer_dies, peer->host);
		peer->life++;
		cut_off_host(peer->host);
		kill(peer->latest->process, SIGKILL);
		NEED(read(peer->control[0], &(struct introduction){0}, sizeof(struct introduction)));
	}
}

static void create_peer(struct peer *peer, const char *name)
{
	peer->name = name;
	peer->host = (int) (peer - peers) + 1;
	peer->rdm_place = reserve_place();
	peer->msg_place = reserve_place();
	pthread_mutex_init(&peer->fate, NULL);
	NEED(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, peer->control));
	NEED(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, peer->orders));
	if (fork_child() == 0)
		peer_keep(peer);
	start_peer(peer);
}

static void strike(const char *name, bool restart)
{
	struct peer *peer = peer_named(name);

	pthread_mutex_lock(&peer->fate);
	kill_peer(peer);
	if (restart)
		start_peer(peer);
	SAY("%s %s", name, restart ? "restarts" : "dies");
	pthread_mutex_unlock(&peer->fate);
}

void peer_dies(const char *peer)
{
	STEER(step_begins, "FAULT");
	strike(peer, false);
}

void peer_restarts(const char *peer)
{
	STEER(step_begins, "FAULT");
	strike(peer, true);
}

/* In three rounds of four it returns true, after up to 0.1 ms, 0.2 ms and so on to 0.1 s. */
bool at_some_time_or_never(void)
{
	for (unsigned naps = random_below(2U << random_below(11)); naps > 0 && !torn_down; naps--)
		sleep_us(50);
	return !torn_down && random_below(4) != 0;
}

static void give_order(struct peer *peer, struct order order)
{
	order.life = peer->life;
	if (order.life % 2 == 1) {
		NEED(write(peer->orders[0], &order, sizeof order));
		wake_host(peer->host);
	}
}

static bool is_reachable(struct object *endpoint)
{
	return endpoint->bound_av ? endpoint->enabled : endpoint->connection == CONNECTED;
}

/* Held while an order is given, so that none to send comes after the one to forget. */
static pthread_mutex_t ordering = PTHREAD_MUTEX_INITIALIZER;

/* An order for the running peer, unless the endpoint or listener has given up its address. */
static void order_for(struct object *target, struct order order)
{
	pthread_mutex_lock(&ordering);
	order.to = target->address;
	if (may_send_to(&order.to))
		give_order(peer_named(self->plan.name), order);
	pthread_mutex_unlock(&ordering);
}

void (peer_posts)(struct peer_step step)
{
	const char *verb = step.verb == SEND ? "sends" : step.verb == WRITE ? "writes" : "reads";
	struct object *it = find(step.endpoint), *region;
	struct order order = {.step = {.verb = step.verb, .size = real_size(step.size), .tagged = step.tagged,
				       .tag = step.tag, .data = step.data, .delivery_complete = step.delivery_complete}};

	while (it && !is_reachable(it) && !it->error && !it->closed && !torn_down)
		idle();
	for (int i = 0; it && is_reachable(it) && i < (step.count ? step.count : 1); i++) {
		if (!find_if_named(step.region, &region))
			return;
		STEER(step_begins, verb);
		if (region) {
			SAY("%s %zu bytes of %s through %s", verb, order.step.size, region->name, it->name);
			order.memory = (struct exposed){region->key, region->start};
		} else {
			SAY("sends %zu bytes to %s", order.step.size, it->name);
		}
		if (step.verb == WRITE)
			spoil(region->buffer);
		order.connected = !it->bound_av;
		order.ticket = it->ticket;
		order_for(it, order);
	}
}

/* Keeps the peers from dialling a port that the application has given up. */
static void forget_address(struct object *it)
{
	pthread_mutex_lock(&ordering);
	for (int i = 0; i < peer_count; i++)
		give_order(&peers[i], (struct order){.kind = FORGET, .to = it->address, .ticket = it->ticket});
	it->address = (union place){0};
	pthread_mutex_unlock(&ordering);
}

static bool has_any_peer_died(void)
{
	for (int i = 0; i < peer_count; i++)
		if (peers[i].life != 1)
			return true;
	return false;
}
