/* ==== Operations and their completions. ==== */

enum { POSTED, CANCELLED, SUCCEEDED, CLAIMED, DEFAULT_BATCH = 16 };

struct operation {
	char *name;
	struct object *endpoint;
	struct context *context;
	struct object *buffer; /* The scenario's, or NULL if the operation has bytes of its own. */
	char *bytes;
	size_t size;
	enum verb verb;
	uint64_t tag, peek_flags;
	unsigned char pattern; /* That its bytes must have, or 0 if that depends on the message. */
	atomic_int state; /* One of the four above, or the negative error that it ended with. */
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
	operation->state = result < 0 ? result : operation->peek_flags == (FI_PEEK | FI_CLAIM) ? CLAIMED : SUCCEEDED;
	operation->endpoint->outstanding--;
	if (operation->buffer && operation->verb >= RECEIVE)
		operation->buffer->receives--;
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
	bool received = operation->verb >= RECEIVE && operation->verb != READ;
	const char *bytes = operation->verb == MULTI_RECEIVE ? entry->buf : operation->bytes;
	size_t size = received && entry->len < operation->size ? entry->len : operation->size;

	if (buffer)
		buffer->checkers++;
	if (bytes && !(buffer && buffer->spoiled))
		check_bytes(self->plan.name, operation->name, bytes, size, operation->pattern);
	if (buffer)
		buffer->checkers--;
}

static void handle_completion(struct object *cq, const struct fi_cq_data_entry *entry, int error)
{
	/* efa leaves an old context in the entry of a peer's write. */
	struct context *context = entry->flags & FI_REMOTE_WRITE ? NULL : entry->op_context;
	struct operation *operation = context ? context->operation : NULL;
	const char *name = operation ? operation->name : "no operation";

	if (!error)
		check_remote_data(self->plan.name, entry->flags, entry->data);
	if (!error && !operation && (entry->flags & FI_REMOTE_CQ_DATA)) {
		SAY("gets the remote CQ data of a peer's write on %s", cq->name);
		cq->remote_writes++;
		return;
	}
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
	if ((error != FI_ECANCELED || operation->state != CANCELLED) && (error != FI_ENOMSG || operation->verb != PEEK))
		tell_error(operation->endpoint, -error);
	if (!context->multi_receive || (entry->flags & FI_MULTI_RECV))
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
		handle_completion(cq, &(struct fi_cq_data_entry){.op_context = failure.op_context, .flags = failure.flags},
				  failure.err);
	for (int i = 0; i < count; i++)
		handle_completion(cq, &entries[i], 0);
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

static int cancel_one(struct operation *operation)
{
	struct object *it = operation->endpoint;

	for (; is_outstanding(operation); progress(it)) {
		int result;

		atomic_compare_exchange_strong(&operation->state, &(int){POSTED}, CANCELLED);
		result = CALL(fi_cancel(it->fid, operation->context), "fi_cancel(%s, %s)", it->name, operation->name);
		if (result != -FI_EAGAIN || has_any_peer_died())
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
