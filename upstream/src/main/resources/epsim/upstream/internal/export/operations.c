/* ==== Operations and their completions. ==== */

enum { POSTED, CANCELLED, SUCCEEDED, DEFAULT_BATCH = 16 };

struct operation {
	char *name;
	struct object *endpoint;
	struct context *context;
	struct object *buffer; /* The scenario's, or NULL if the operation has bytes of its own. */
	char *bytes;
	size_t size;
	enum verb verb;
	unsigned char pattern; /* That its bytes must have, or 0 if that depends on the message. */
	atomic_int state; /* One of the three above, or the negative error that it ended with. */
};

/* What the library is given, and what the scenario may free. */
struct context {
	struct fi_context2 reserved;
	struct operation *operation;
	bool multi_receive;
};

/* Closing an endpoint drops its operations. */
static bool is_outstanding(struct operation *operation)
{
	int state = operation->state;

	return (state == POSTED || state == CANCELLED) && !operation->endpoint->closed;
}

static void finish(struct operation *operation, int result)
{
	operation->state = result < 0 ? result : SUCCEEDED;
	operation->endpoint->outstanding--;
	if (operation->buffer && operation->verb >= RECEIVE)
		operation->buffer->receives--;
}

static void spoil(struct object *buffer)
{
	buffer->spoiled = true;
	if (buffer->sent_from)
		byte_checks->sends_unknown = true;
}

/* Called once for each step that uses the buffer, before its first operation. */
static void note_use(struct object *buffer, enum verb verb)
{
	*(verb >= RECEIVE ? &buffer->received_into : &buffer->sent_from) = true;
	if (buffer->spoiled || buffer->receives > 0 || (buffer->sent_from && buffer->received_into))
		spoil(buffer);
}

/* A receive must have got a whole message, and a send must have left its bytes as they were. */
static void check_operation(const struct operation *operation, const struct fi_cq_data_entry *entry)
{
	struct object *buffer = operation->buffer;
	bool received = operation->verb == RECEIVE || operation->verb == MULTI_RECEIVE;
	const char *bytes = operation->verb == MULTI_RECEIVE ? entry->buf : operation->bytes;
	size_t size = received && entry->len < operation->size ? entry->len : operation->size;

	if (buffer)
		buffer->checkers++;
	if (bytes && !(buffer && buffer->spoiled))
		check_bytes(self->plan.name, operation->name, bytes, size, operation->pattern);
	if (buffer)
		buffer->checkers--;
}

static void handle_completion(const struct fi_cq_data_entry *entry, int error)
{
	struct context *context = entry->op_context;
	struct operation *operation = context ? context->operation : NULL;
	const char *name = operation ? operation->name : "no operation";

	if (error)
		SAY("gets error %d (%s) for %s", error, fi_strerror(error), name);
	else if (entry->flags & FI_RECV)
		SAY("gets completion for %s, %zu bytes", name, entry->len);
	else
		SAY("gets completion for %s", name);
	if (!operation)
		return;
	if (!error && is_outstanding(operation)) {
		check_operation(operation, entry);
		if (!operation->buffer && operation->verb < RECEIVE)
			free(operation->bytes);
	}
	if (error != FI_ECANCELED || operation->state != CANCELLED)
		tell_error(operation->endpoint, -error);
	if (!context->multi_receive || (entry->flags & FI_MULTI_RECV) || error == FI_ECANCELED)
		finish(operation, -error);
}

static void read_cq(struct object *cq, struct poll_step how)
{
	size_t batch = how.batch ? (size_t) how.batch : DEFAULT_BATCH;
	struct fi_cq_data_entry entries[batch];
	struct fi_cq_err_entry failure = {0};
	int count;

	if (!cq || !cq->enabled)
		return;
	if (how.blocking)
		count = CALL_QUIET_IF(-FI_EAGAIN, fi_cq_sread(cq->cq, entries, batch, NULL, how.timeout_ms),
				      "fi_cq_sread(%s)", cq->name);
	else
		count = CALL_QUIET_IF(-FI_EAGAIN, fi_cq_read(cq->cq, entries, batch), "fi_cq_read(%s)", cq->name);
	if (count == -FI_EAVAIL && CALL(fi_cq_readerr(cq->cq, &failure, 0), "fi_cq_readerr(%s)", cq->name) > 0)
		handle_completion(&(struct fi_cq_data_entry){.op_context = failure.op_context, .flags = failure.flags},
				  failure.err);
	for (int i = 0; i < count; i++)
		handle_completion(&entries[i], 0);
}

/* One round of reads of all that an endpoint's work depends on. */
static void progress(struct object *endpoint)
{
	self->repeating = true;
	idle();
	read_cq(endpoint->tx_cq, (struct poll_step){0});
	if (endpoint->rx_cq != endpoint->tx_cq)
		read_cq(endpoint->rx_cq, (struct poll_step){0});
	if (endpoint->connection == CONNECTING)
		read_eq(endpoint->bound_eq);
	self->repeating = false;
}

static const char *function_of(const struct post_step *step)
{
	static const char *const plain[] = {"send", "sendv", "recv", "recvmsg", "read"};
	static const char *const tagged[] = {"tsend", "tsendv", "trecv"};

	return step->tagged ? tagged[step->verb] : plain[step->verb];
}

static ssize_t transfer(const struct post_step *step, const struct operation *operation, fi_addr_t peer)
{
	struct fid_ep *ep = operation->endpoint->ep;
	char *data = operation->bytes;
	void *context = operation->context;
	struct iovec vector = {data, step->size};
	struct fi_msg message = {.msg_iov = &vector, .iov_count = 1, .addr = peer, .context = context};
	const struct introduction *source;

	switch (step->verb) {
	case SEND:
		return step->tagged ? fi_tsend(ep, data, step->size, NULL, peer, step->tag, context)
				    : fi_send(ep, data, step->size, NULL, peer, context);
	case SEND_VECTOR:
		return step->tagged ? fi_tsendv(ep, &vector, NULL, 1, peer, step->tag, context)
				    : fi_sendv(ep, &vector, NULL, 1, peer, context);
	case RECEIVE:
		return step->tagged ? fi_trecv(ep, data, step->size, NULL, peer, step->tag, 0, context)
				    : fi_recv(ep, data, step->size, NULL, peer, context);
	case MULTI_RECEIVE:
		fi_setopt(&ep->fid, FI_OPT_ENDPOINT, FI_OPT_MIN_MULTI_RECV, &step->min_free, sizeof step->min_free);
		return fi_recvmsg(ep, &message, FI_MULTI_RECV | FI_COMPLETION);
	default:
		source = (step->peer ? peer_named(step->peer) : peers)->latest;
		return fi_read(ep, data, step->size, NULL, peer, source ? source->start : 0, source ? source->key : 0, context);
	}
}

static int post_one(const struct post_step *step, struct operation *operation, struct peer *peer)
{
	struct object *it = operation->endpoint;
	fi_addr_t address = it->bound_av && peer ? it->bound_av->addresses[peer - peers].value : FI_ADDR_UNSPEC;
	int result;

	operation->context = zeroed(1, sizeof *operation->context);
	operation->context->operation = operation;
	operation->context->multi_receive = step->verb == MULTI_RECEIVE;
	it->outstanding++;
	for (bool again = false;; again = true) {
		self->repeating = again;
		result = CALL_QUIET_IF(again ? -FI_EAGAIN : SKIPPED, transfer(step, operation, address),
				       "fi_%s(%s, %zu bytes%s%s, %s)", function_of(step), it->name, step->size,
				       peer ? ", " : "", peer ? peer->name : "", operation->name);
		self->repeating = false;
		if (result != -FI_EAGAIN || step->no_retry || (again && ((peer && !is_alive(peer)) || is_lost(it))))
			break;
		progress(it);
	}
	if (result < 0)
		finish(operation, tell_error(it, result));
	return result;
}

/* Makes the peer known to the endpoint. */
static int introduce(struct object *it, struct peer *peer)
{
	int result = OK;

	if (it->bound_av && peer && !it->bound_av->addresses[peer - peers].inserted)
		return tell_error(it, call_av_insert(it->bound_av, peer));
	if (it->bound_av || it->connects_by_step || peer_count == 0)
		return OK;
	if (it->connection == UNCONNECTED)
		result = call_connect(it, peer ? peer : peers);
	return result < 0 ? result : await_connection(it);
}

static void give_bytes(struct operation *operation, const struct post_step *step, struct object *buffer, size_t index)
{
	bool sends = step->verb < RECEIVE;

	operation->verb = step->verb;
	operation->size = step->size;
	operation->buffer = buffer;
	operation->bytes = buffer ? buffer->bytes + (sends ? 0 : index * step->size) : zeroed(step->size, 1);
	if (step->verb == READ)
		operation->pattern = READ_PATTERN;
	if (sends && !buffer)
		filled(operation->bytes, step->size, operation->pattern = next_pattern());
	if (!sends && buffer)
		buffer->receives++;
}

int (post)(struct post_step step)
{
	struct object *it = find(step.endpoint), *buffer, *all;
	struct peer *peer = step.peer ? peer_named(step.peer) : NULL;
	size_t count = step.count ? (size_t) step.count : 1;
	bool possible = find_if_named(step.buffer, &buffer) && it && !it->broken && it->connection != REFUSED;
	int result = possible ? introduce(it, peer) : SKIPPED;

	if (result < 0)
		return step.name ? define(step.name, NULL, result) : result;
	step.size = real_size(step.size);
	if (buffer)
		note_use(buffer, step.verb);
	all = step.name ? new_object(OPERATIONS, step.name) : named_object(OPERATIONS, NULL);
	all->endpoint = it;
	all->operations = zeroed(count, sizeof *all->operations);
	for (size_t i = 0; i < count && result >= 0; i++) {
		struct operation *operation = &all->operations[all->size++];

		operation->endpoint = it;
		if (step.name)
			operation->name = count == 1 ? all->name : text("%s[%zu]", all->name, i);
		else
			operation->name = qualified(text("%s%u", function_of(&step), ++self->operations));
		give_bytes(operation, &step, buffer, i);
		result = post_one(&step, operation, peer);
	}
	return step.name ? define(step.name, all, result) : result;
}

static int cancel_one(struct operation *operation)
{
	struct object *it = operation->endpoint;

	for (; is_outstanding(operation); progress(it)) {
		int result;

		atomic_compare_exchange_strong(&operation->state, &(int){POSTED}, CANCELLED);
		result = CALL(fi_cancel(it->fid, operation->context), "fi_cancel(%s, %s)", it->name, operation->name);
		if (result != -FI_EAGAIN)
			return result;
	}
	return OK;
}

int cancel(const char *name)
{
	struct object *all = find(name);
	int first = all ? OK : SKIPPED;

	for (size_t i = 0; all && i < all->size; i++) {
		int result = cancel_one(&all->operations[i]);

		first = first < 0 ? first : result;
	}
	return first;
}

void free_memory(const char *name)
{
	struct object *it = find(name);

	if (!it)
		return;
	STEER(step_begins, "free");
	SAY("free(%s)", it->name);
	if (it->kind == BUFFER) {
		spoil(it);
		while (it->checkers > 0)
			idle();
		free(it->bytes);
	} else {
		for (size_t i = 0; i < it->size; i++)
			free(it->operations[i].context);
	}
}
