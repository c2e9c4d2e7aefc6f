/* ==== Opening an endpoint. ==== */

static int call_enable(struct object *it)
{
	/* At one place efa passes on the positive error of rdma-core. */
	int result = CALL(-abs(fi_enable(it->ep)), "fi_enable(%s)", it->name);

	if (result >= 0) {
		if (it->bound_av)
			learn_address(it);
		mark_enabled(it);
	} else if (!it->enabled) {
		it->broken = true;
		tell_error(it, result);
	}
	return result;
}

int enable_endpoint(const char *name)
{
	struct object *it = find(name);

	return it ? call_enable(it) : SKIPPED;
}

static int call_min_multi_receive(const char *name, bool sets)
{
	struct object *it = find(name);
	size_t value = 64, size = sizeof value;
	int result;

	if (!it)
		return SKIPPED;
	STEER(step_begins, "multi-receive-option");
	self->joins_calls = true;
	if (sets)
		result = CALL(fi_setopt(it->fid, FI_OPT_ENDPOINT, FI_OPT_MIN_MULTI_RECV, &value, size), "fi_setopt(%s)", it->name);
	else
		result = CALL(fi_getopt(it->fid, FI_OPT_ENDPOINT, FI_OPT_MIN_MULTI_RECV, &value, &size), "fi_getopt(%s)", it->name);
	self->joins_calls = false;
	return result;
}

int get_min_multi_receive(const char *name)
{
	return call_min_multi_receive(name, false);
}

int set_min_multi_receive(const char *name)
{
	return call_min_multi_receive(name, true);
}

static int call_bind(struct object *it, struct object *to, uint64_t flags)
{
	return to ? CALL(fi_ep_bind(it->ep, to->fid, flags), "fi_ep_bind(%s, %s)", it->name, to->name) : OK;
}

/* One call for each counter, with all its jobs. */
static int bind_counters(struct object *it)
{
	static const uint64_t jobs[COUNTER_JOBS] = {FI_SEND, FI_RECV, FI_READ | FI_WRITE, FI_REMOTE_READ | FI_REMOTE_WRITE};
	uint64_t done = 0;
	int result = OK;

	for (int first = 0; first < COUNTER_JOBS && result >= 0; first++) {
		uint64_t flags = 0;

		for (int job = first; job < COUNTER_JOBS; job++)
			flags |= it->counters[job] == it->counters[first] ? jobs[job] : 0;
		if (!(flags & done))
			result = call_bind(it, it->counters[first], flags);
		done |= flags;
	}
	return result;
}

static int bind_all(struct object *it)
{
	bool shared = it->tx_cq == it->rx_cq;
	int result = call_bind(it, it->tx_cq, shared ? FI_TRANSMIT | FI_RECV : FI_TRANSMIT);

	if (result >= 0 && !shared)
		result = call_bind(it, it->rx_cq, FI_RECV);
	if (result >= 0)
		result = call_bind(it, it->bound_av, 0);
	if (result >= 0)
		result = call_bind(it, it->bound_eq, 0);
	return result < 0 ? result : bind_counters(it);
}

/* An RDM endpoint needs an AV, and a connected one an EQ. */
static int open_companion(struct object *it, struct object *domain, bool rdm)
{
	struct object **needed = rdm ? &it->bound_av : &it->bound_eq;
	int result;

	if (*needed)
		return OK;
	*needed = named_object(rdm ? AV : EQ, text("%s.%s", it->name, rdm ? "av" : "eq"));
	result = rdm ? call_av_open(domain, *needed) : call_eq_open(*needed);
	if (result >= 0)
		it->companion = keep(*needed);
	return result;
}

/* Returns whether all that the step binds was made. */
static bool find_parts(struct endpoint_step step, bool rdm, struct object *parts)
{
	const char *counters[COUNTER_JOBS] = {step.send_counter, step.receive_counter, step.rma_counter, step.target_counter};
	bool found = find_if_named(step.tx_cq, &parts->tx_cq);

	found &= find_if_named(step.rx_cq, &parts->rx_cq);
	found &= find_if_named(rdm ? step.av : NULL, &parts->bound_av);
	found &= find_if_named(step.eq, &parts->bound_eq);
	for (int job = 0; job < COUNTER_JOBS; job++)
		found &= find_if_named(counters[job], &parts->counters[job]);
	return found;
}

static struct object *new_endpoint(struct endpoint_step step, struct object *domain, const struct object *parts)
{
	struct object *it = new_object(ENDPOINT, step.name);

	it->parent = domain;
	it->endpoint = it;
	it->tx_cq = parts->tx_cq;
	it->rx_cq = parts->rx_cq;
	it->bound_av = parts->bound_av;
	it->bound_eq = parts->bound_eq;
	memcpy(it->counters, parts->counters, sizeof it->counters);
	it->connects_by_step = step.connects_by_step;
	return it;
}

static void take_over_request(struct object *it, struct request *request)
{
	it->ticket = request->ticket;
	it->unaccepted = request;
	it->address = request->place;
	it->partner_life = request->life;
	it->partner = request->peer;
	release_request(request, OK);
}

int (open_endpoint)(struct endpoint_step step)
{
	struct object *domain = find(step.domain), parts = {0}, *listener, *it;
	bool rdm = domain && domain->info->ep_attr->type == FI_EP_RDM;
	struct request *request = NULL;
	int result;

	if (!domain || !find_parts(step, rdm, &parts) || !find_if_named(step.listener, &listener) ||
	    (listener && !(request = next_request(listener))))
		return define(step.name, NULL, SKIPPED);
	it = new_endpoint(step, domain, &parts);
	STEER(step_begins, text("fi_endpoint(%s)", it->name));
	self->joins_calls = true;
	result = open_companion(it, domain, rdm);
	if (result >= 0)
		result = CALL(fi_endpoint(domain->domain, request ? request->info : domain->info, &it->ep, NULL),
			      "fi_endpoint(%s)", it->name);
	if (result < 0) {
		self->joins_calls = false;
		if (request)
			call_reject(request);
		if (it->companion)
			close_or_fail(it->companion);
		return define(step.name, NULL, result);
	}
	if (request)
		take_over_request(it, request);
	result = bind_all(it);
	self->joins_calls = false;
	if (result < 0) {
		close_or_fail(it);
		return define(step.name, NULL, result);
	}
	return define(step.name, keep(it), step.disabled ? OK : call_enable(it));
}
