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

/* NULL if the domain is never made. */
static struct object *new_object_in(const char *domain_name, enum kind kind, const char *name)
{
	struct object *domain = find(domain_name), *it = domain ? new_object(kind, name) : NULL;

	if (it)
		it->parent = domain;
	return it;
}

static enum fi_wait_obj wait_object_of(struct queue_step step)
{
	return step.wait_object ? FI_WAIT_UNSPEC : FI_WAIT_NONE;
}

int (open_cq)(struct queue_step step)
{
	struct fi_cq_attr attributes = {.size = step.size, .format = FI_CQ_FORMAT_DATA, .wait_obj = wait_object_of(step)};
	struct object *it = new_object_in(step.domain, CQ, step.name);

	if (!it)
		return define(step.name, NULL, SKIPPED);
	return define_if_opened(step.name, it,
				CALL(fi_cq_open(it->parent->domain, &attributes, &it->cq, NULL), "fi_cq_open(%s)", it->name));
}

int (open_counter)(struct queue_step step)
{
	struct fi_cntr_attr attributes = {.events = FI_CNTR_EVENTS_COMP, .wait_obj = wait_object_of(step)};
	struct object *it = new_object_in(step.domain, COUNTER, step.name);

	if (!it)
		return define(step.name, NULL, SKIPPED);
	return define_if_opened(step.name, it,
				CALL(fi_cntr_open(it->parent->domain, &attributes, &it->counter, NULL), "fi_cntr_open(%s)",
				     it->name));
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

/* No provider that a program runs on asks for FI_MR_ENDPOINT, so the endpoint is only waited for. */
int (register_memory)(struct region_step step)
{
	struct object *domain = find(step.domain), *buffer = find(step.buffer), *endpoint, *it;
	int result;

	if (!find_if_named(step.endpoint, &endpoint) || !domain || !buffer)
		return define(step.name, NULL, SKIPPED);
	it = new_object(REGION, step.name);
	it->parent = domain;
	it->buffer = buffer;
	result = CALL(register_bytes(domain->domain, buffer->bytes, buffer->size, step.remote, &it->mr), "fi_mr_reg(%s)",
		      it->name);
	if (result >= 0 && step.remote) {
		it->key = fi_mr_key(it->mr);
		it->start = start_of(domain->info, buffer->bytes);
	}
	return define_if_opened(step.name, it, result);
}

static void close_or_fail(struct object *it);

static int begin_closing(struct object *it)
{
	it->closing = true;
	return fi_close(it->fid);
}

static int call_close(struct object *it, int quiet)
{
	bool has_address = it->kind == ENDPOINT || it->kind == LISTENER;
	int result;

	/* A request that was read belongs to the application until it is answered. */
	for (struct request *request; (request = take_request(it, UNANSWERED));)
		call_reject(request);
	for (struct request *request; (request = take_request(it, ABANDONED));)
		call_reject(request);
	/* A scheduler lets the peers reach an endpoint during its close, for as long as it still has its address. */
	if (has_address && !steering)
		forget_address(it);
	result = CALL_QUIET_IF(quiet, begin_closing(it), "fi_close(%s)", it->name);
	if (has_address && steering)
		forget_address(it);
	it->closing = result != -FI_EBUSY;
	if (result != -FI_EBUSY) {
		it->closed = true;
		if (it->unaccepted)
			abandon_request(it->unaccepted);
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
