/* ==== Opening and closing. ==== */

struct address { _Atomic fi_addr_t value; atomic_bool inserted; };

static int define_if_opened(const char *name, struct object *object, int result)
{
	return define(name, result < 0 ? NULL : keep(object), result);
}

int (open_domain)(struct domain_step step)
{
	struct object *it = new_object(DOMAIN, step.name);
	int result = CALL(get_info(step, NULL, &it->info), "fi_getinfo(%s)", it->name);

	if (result == 0)
		result = CALL(fi_domain(fabric, it->info, &it->domain, NULL), "fi_domain(%s)", it->name);
	return define_if_opened(step.name, it, result);
}

int open_cq(const char *name, const char *domain_name, enum fi_wait_obj wait_object)
{
	struct fi_cq_attr attributes = {.format = FI_CQ_FORMAT_DATA, .wait_obj = wait_object};
	struct object *domain = find(domain_name), *it;

	if (!domain)
		return define(name, NULL, SKIPPED);
	it = new_object(CQ, name);
	it->parent = domain;
	return define_if_opened(name, it,
				CALL(fi_cq_open(domain->domain, &attributes, &it->cq, NULL), "fi_cq_open(%s)", it->name));
}

static int call_av_open(struct object *domain, struct object *it)
{
	struct fi_av_attr attributes = {.type = FI_AV_TABLE};

	it->parent = domain;
	it->addresses = zeroed((size_t) peer_count, sizeof *it->addresses);
	return CALL(fi_av_open(domain->domain, &attributes, &it->av, NULL), "fi_av_open(%s)", it->name);
}

int open_av(const char *name, const char *domain_name)
{
	struct object *domain = find(domain_name), *it;

	if (!domain)
		return define(name, NULL, SKIPPED);
	it = new_object(AV, name);
	return define_if_opened(name, it, call_av_open(domain, it));
}

static int call_eq_open(struct object *it)
{
	struct fi_eq_attr attributes = {.wait_obj = FI_WAIT_UNSPEC};

	return CALL(fi_eq_open(fabric, &attributes, &it->eq, NULL), "fi_eq_open(%s)", it->name);
}

int open_eq(const char *name)
{
	struct object *it = new_object(EQ, name);

	return define_if_opened(name, it, call_eq_open(it));
}

void allocate_buffer(const char *name, size_t size)
{
	struct object *it = new_object(BUFFER, name);

	it->size = real_buffer_size(size);
	it->bytes = filled(zeroed(it->size, 1), it->size, next_pattern());
	define(name, it, OK);
}

int register_memory(const char *name, const char *domain_name, const char *buffer_name)
{
	static atomic_uint keys;
	struct object *domain = find(domain_name), *buffer = find(buffer_name), *it;

	if (!domain || !buffer)
		return define(name, NULL, SKIPPED);
	it = new_object(REGION, name);
	it->parent = domain;
	return define_if_opened(name, it,
				CALL(fi_mr_reg(domain->domain, buffer->bytes, buffer->size, FI_SEND | FI_RECV | FI_READ, 0,
					       ++keys, 0, &it->mr, NULL),
				     "fi_mr_reg(%s)", it->name));
}

static void close_or_fail(struct object *it);

static int begin_closing(struct object *it)
{
	it->closing = true;
	return fi_close(it->fid);
}

static int call_close(struct object *it, int quiet)
{
	int result;

	/* A scheduler lets the peers reach an endpoint during its close, for as long as it still has its address. */
	if (it->kind == ENDPOINT && !steering)
		forget_address(it);
	result = CALL_QUIET_IF(quiet, begin_closing(it), "fi_close(%s)", it->name);
	if (it->kind == ENDPOINT && steering)
		forget_address(it);
	it->closing = result != -FI_EBUSY;
	if (result != -FI_EBUSY) {
		it->closed = true;
		STEER(closed, it);
		if (it->companion)
			close_or_fail(it->companion);
	}
	return result;
}

/* For an object that no step closes. */
static void close_or_fail(struct object *it)
{
	check(call_close(it, SKIPPED), text("closing %s", it->name), (int[]){OK}, 1);
}

int close_object(const char *name)
{
	struct object *it = find(name);

	return it ? call_close(it, SKIPPED) : SKIPPED;
}

int close_when_not_busy(const char *name)
{
	struct object *it = find(name);
	int result = it ? call_close(it, SKIPPED) : SKIPPED;

	self->repeating = true;
	for (; result == -FI_EBUSY; result = call_close(it, -FI_EBUSY))
		idle();
	self->repeating = false;
	return result;
}

/* In the model's order: by kind, then by thread, and the newest first. */
static void close_what_is_open(void)
{
	int result;

	for (enum kind kind = ENDPOINT; kind <= DOMAIN; kind++)
		for (struct actor *maker = actors; maker < actors + actor_count; maker++)
			for (struct object *it = newest_object; it; it = it->older)
				if (it->kind == kind && it->maker == maker && !it->closed)
					close_or_fail(it);
	result = CALL(fi_close(&fabric->fid), "fi_close(the fabric)");
	/* The model has no fabric to close. What keeps the real one busy is a leak, which a scheduler reports as such. */
	if (!steering)
		check(result, "closing the fabric", (int[]){OK}, 1);
}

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

/* A CQ is not read before one of its endpoints is enabled. */
static void mark_enabled(struct object *endpoint)
{
	if (endpoint->tx_cq)
		endpoint->tx_cq->enabled = true;
	if (endpoint->rx_cq)
		endpoint->rx_cq->enabled = true;
	endpoint->enabled = true;
}

static int call_enable(struct object *it)
{
	int result = CALL(fi_enable(it->ep), "fi_enable(%s)", it->name);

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

static int call_bind(struct object *it, struct object *to, uint64_t flags)
{
	return to ? CALL(fi_ep_bind(it->ep, to->fid, flags), "fi_ep_bind(%s, %s)", it->name, to->name) : OK;
}

static int bind_all(struct object *it)
{
	bool shared = it->tx_cq == it->rx_cq;
	int result = call_bind(it, it->tx_cq, shared ? FI_TRANSMIT | FI_RECV : FI_TRANSMIT);

	if (result >= 0 && !shared)
		result = call_bind(it, it->rx_cq, FI_RECV);
	if (result >= 0)
		result = call_bind(it, it->bound_av, 0);
	return result < 0 ? result : call_bind(it, it->bound_eq, 0);
}

/* Returns false if there is a name, and its object is never made. */
static bool find_if_named(const char *name, struct object **object)
{
	*object = name ? find(name) : NULL;
	return *object || !name;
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

int (open_endpoint)(struct endpoint_step step)
{
	struct object *domain = find(step.domain), *tx_cq, *rx_cq, *av, *eq, *it;
	bool rdm = domain && domain->info->ep_attr->type == FI_EP_RDM;
	int result;

	if (!domain || !find_if_named(step.tx_cq, &tx_cq) || !find_if_named(step.rx_cq, &rx_cq) ||
	    !find_if_named(rdm ? step.av : NULL, &av) || !find_if_named(step.eq, &eq))
		return define(step.name, NULL, SKIPPED);
	it = new_object(ENDPOINT, step.name);
	it->parent = domain;
	it->endpoint = it;
	it->tx_cq = tx_cq;
	it->rx_cq = rx_cq;
	it->bound_av = av;
	it->bound_eq = eq;
	it->connects_by_step = step.connects_by_step;
	STEER(step_begins, text("fi_endpoint(%s)", it->name));
	self->joins_calls = true;
	result = open_companion(it, domain, rdm);
	if (result >= 0)
		result = CALL(fi_endpoint(domain->domain, domain->info, &it->ep, NULL), "fi_endpoint(%s)", it->name);
	if (result < 0) {
		self->joins_calls = false;
		if (it->companion)
			close_or_fail(it->companion);
		return define(step.name, NULL, result);
	}
	result = bind_all(it);
	self->joins_calls = false;
	if (result < 0) {
		close_or_fail(it);
		return define(step.name, NULL, result);
	}
	return define(step.name, keep(it), step.disabled ? OK : call_enable(it));
}
