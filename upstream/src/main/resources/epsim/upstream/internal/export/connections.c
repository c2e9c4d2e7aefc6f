/* ==== Addresses and connections. ==== */

/* The endpoint's owner sees the first error. Passes the result on. */
static int tell_error(struct object *endpoint, int result)
{
	if (result < 0)
		atomic_compare_exchange_strong(&endpoint->error, &(int){0}, result);
	return result;
}

bool had_error(const char *name)
{
	struct object *endpoint = find(name);

	return endpoint && endpoint->error;
}

static void learn_address(struct object *endpoint)
{
	fi_getname(endpoint->fid, &endpoint->address, &(size_t){sizeof endpoint->address});
	name_endpoint(&endpoint->address, endpoint->name);
}

/* A CQ or counter is not read before one of its endpoints is enabled. */
static void mark_enabled(struct object *endpoint)
{
	if (endpoint->tx_cq)
		endpoint->tx_cq->enabled = true;
	if (endpoint->rx_cq)
		endpoint->rx_cq->enabled = true;
	for (int job = 0; job < COUNTER_JOBS; job++)
		if (endpoint->counters[job])
			endpoint->counters[job]->enabled = true;
	endpoint->enabled = true;
}

static struct object *find_av(const char *av_or_endpoint)
{
	struct object *it = find(av_or_endpoint);

	return it && it->kind == ENDPOINT ? it->bound_av : it;
}

static int call_av_insert(struct object *av, struct peer *peer)
{
	fi_addr_t value;
	int inserted = CALL(fi_av_insert(av->av, &peer->latest->rdm_address, 1, &value, 0, NULL), "fi_av_insert(%s, %s)",
			    av->name, peer->name);

	if (inserted != 1)
		return inserted < 0 ? inserted : -FI_EADDRNOTAVAIL;
	av->addresses[peer - peers].value = value;
	av->addresses[peer - peers].inserted = true;
	return OK;
}

int insert_address(const char *name, const char *peer)
{
	struct object *av = find_av(name);

	return av ? call_av_insert(av, peer_named(peer)) : SKIPPED;
}

int remove_address(const char *name, const char *peer)
{
	struct object *av = find_av(name);
	struct address *address = av ? &av->addresses[peer_named(peer) - peers] : NULL;

	if (!address || !address->inserted)
		return SKIPPED;
	return CALL(fi_av_remove(av->av, &(fi_addr_t){address->value}, 1, 0), "fi_av_remove(%s, %s)", av->name, peer);
}

static void end_connection(struct object *endpoint, int error)
{
	tell_error(endpoint, error);
	atomic_compare_exchange_strong(&endpoint->connection, &(int){CONNECTING}, REFUSED);
}

static void read_eq(struct object *eq)
{
	union {
		struct fi_eq_cm_entry entry;
		char with_ticket[sizeof(struct fi_eq_cm_entry) + sizeof(unsigned)];
	} read = {.with_ticket = {0}};
	struct fi_eq_err_entry failure = {0};
	struct object *endpoint;
	unsigned ticket;
	uint32_t event = 0;
	int result = CALL_QUIET_IF(-FI_EAGAIN, fi_eq_read(eq->eq, &event, &read, sizeof read, 0), "fi_eq_read(%s)", eq->name);

	if (result == -FI_EAVAIL) {
		result = CALL(fi_eq_readerr(eq->eq, &failure, 0), "fi_eq_readerr(%s)", eq->name);
		read.entry.fid = failure.fid;
	}
	if (result < 0)
		return;
	if (!failure.err && event == FI_CONNREQ) {
		memcpy(&ticket, read.with_ticket + sizeof read.entry, sizeof ticket);
		note_request(read.entry.info, ticket);
		return;
	}
	endpoint = newest_object;
	while (endpoint && (endpoint->kind != ENDPOINT || endpoint->fid != read.entry.fid))
		endpoint = endpoint->older;
	if (!endpoint) {
		SAY("gets event %u for no endpoint", event);
	} else if (failure.err) {
		SAY("gets error %d (%s) for %s", failure.err, fi_strerror(failure.err), endpoint->name);
		end_connection(endpoint, -failure.err);
	} else if (event == FI_CONNECTED) {
		SAY("gets FI_CONNECTED for %s", endpoint->name);
		endpoint->connection = CONNECTED;
	} else {
		SAY("gets FI_SHUTDOWN for %s", endpoint->name);
		end_connection(endpoint, -FI_ESHUTDOWN);
	}
}

static int call_connect(struct object *it, struct peer *peer)
{
	int result;

	it->connection = CONNECTING;
	it->partner_life = peer->life;
	it->partner = peer;
	result = CALL(fi_connect(it->ep, &peer->msg_place, NULL, 0), "fi_connect(%s, %s)", it->name, peer->name);
	if (result < 0) {
		end_connection(it, result);
	} else {
		learn_address(it);
		mark_enabled(it);
	}
	return result;
}

static int await_connection(struct object *it)
{
	self->repeating = true;
	for (; it->connection == CONNECTING && !it->closed; idle())
		read_eq(it->bound_eq);
	self->repeating = false;
	return it->connection == REFUSED ? it->error : OK;
}

int start_connecting(const char *name, const char *peer)
{
	struct object *it = find(name);

	return it && !it->broken ? call_connect(it, peer_named(peer)) : SKIPPED;
}

int connect_to(const char *name, const char *peer)
{
	int result = start_connecting(name, peer);

	return result < 0 ? result : await_connection(find(name));
}

int shut_down(const char *name)
{
	struct object *it = find(name);

	if (!it || it->broken)
		return SKIPPED;
	it->shut_down = true;
	return CALL(fi_shutdown(it->ep, 0), "fi_shutdown(%s)", it->name);
}

/* Whether no retry on this connection can succeed. */
static bool is_lost(struct object *it)
{
	struct peer *peer = it->partner;

	return peer && (it->shut_down || it->error || !is_alive(peer) || peer->life != it->partner_life);
}
