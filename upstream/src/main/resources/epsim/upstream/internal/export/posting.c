/* ==== The steps that post operations. ==== */

/* The application reads the first half of a peer's memory, and writes the second. */
static void aim_at_memory(struct transfer *it, enum verb verb, struct object *endpoint, struct peer *peer)
{
	const struct introduction *owner = (peer ? peer : endpoint->partner ? endpoint->partner : peers)->latest;
	struct exposed memory = !owner ? (struct exposed){0} : endpoint->bound_av ? owner->rdm_memory : owner->msg_memory;

	it->key = memory.key;
	it->start = memory.start + (verb == WRITE ? real_size(playing->largest_transfer) : 0);
}

/* A post that keeps getting -FI_EAGAIN may be on a connection whose end only the EQ tells of. */
static void look_for_end_of_connection(struct object *it)
{
	self->repeating = true;
	if (it->bound_eq && it->connection == CONNECTED)
		read_eq(it->bound_eq);
	self->repeating = false;
}

static int post_one(const struct post_step *step, struct operation *operation, struct peer *peer)
{
	struct object *it = operation->endpoint;
	struct transfer call = {.ep = it->ep, .bytes = operation->bytes, .context = operation->context};
	int result;

	call.peer = it->bound_av && peer ? it->bound_av->addresses[peer - peers].value : FI_ADDR_UNSPEC;
	operation->peek_flags = step->peek_flags;
	operation->state = POSTED;
	it->outstanding++;
	for (bool again = false;; again = true) {
		if (step->verb == READ || step->verb == WRITE)
			aim_at_memory(&call, step->verb, it, peer);
		self->repeating = again;
		result = CALL_QUIET_IF(again ? -FI_EAGAIN : SKIPPED, transfer(step, call), "fi_%s(%s, %zu bytes%s%s, %s)",
				       function_of(step), it->name, step->size, peer ? ", " : "", peer ? peer->name : "",
				       operation->name);
		self->repeating = false;
		if (result != -FI_EAGAIN || step->no_retry || (again && ((peer && !is_alive(peer)) || is_lost(it))))
			break;
		progress(it);
		look_for_end_of_connection(it);
	}
	if (result < 0 || step->inject)
		finish(operation, tell_error(it, result));
	if (step->inject && !operation->buffer)
		free(operation->bytes);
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
	if (step->peek_flags & (FI_PEEK | FI_DISCARD))
		return;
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

static void give_context(struct operation *operation, const struct post_step *step)
{
	operation->context = zeroed(1, sizeof *operation->context);
	operation->context->operation = operation;
	operation->context->multi_receive = step->verb == MULTI_RECEIVE;
}

int (post)(struct post_step step)
{
	struct object *it = find(step.endpoint), *buffer, *all;
	struct peer *peer = step.peer ? peer_named(step.peer) : NULL;
	size_t count = step.count ? (size_t) step.count : 1;
	const char *function = function_of(&step);
	bool possible = find_if_named(step.buffer, &buffer) && it && !it->broken && it->connection != REFUSED;
	int result = possible ? introduce(it, peer) : SKIPPED;

	if (result < 0)
		return step.name ? define(step.name, NULL, result) : result;
	step.size = real_size(step.size);
	/* What is too long to inject is sent from a copy. */
	if (step.inject && (step.size > it->parent->info->tx_attr->inject_size || (step.verb == WRITE && !injects_writes))) {
		step.inject = false;
		buffer = NULL;
	}
	if (buffer)
		note_use(buffer, step.verb);
	all = step.name ? new_object(OPERATIONS, step.name) : named_object(OPERATIONS, NULL);
	all->endpoint = it;
	all->operations = zeroed(count, sizeof *all->operations);
	for (size_t i = 0; i < count && result >= 0; i++) {
		struct operation *operation = &all->operations[all->size++];

		operation->endpoint = it;
		operation->tag = step.tag;
		if (step.name)
			operation->name = count == 1 ? all->name : text("%s[%zu]", all->name, i);
		else
			operation->name = qualified(text("%s%u", function, ++self->operations));
		give_bytes(operation, &step, buffer, i);
		if (!step.inject)
			give_context(operation, &step);
		result = post_one(&step, operation, peer);
	}
	return step.name ? define(step.name, all, result) : result;
}

/* The peek's operation goes on as the claim, since both must have one context. */
int (claim)(struct post_step step)
{
	struct object *found = find(step.name), *buffer;
	struct operation *operation = found ? found->operations : NULL;

	if (!find_if_named(step.buffer, &buffer) || !operation)
		return SKIPPED;
	while (is_outstanding(operation))
		progress(operation->endpoint);
	if (operation->state < 0)
		return SKIPPED;
	step.verb = PEEK;
	step.tagged = true;
	step.tag = operation->tag;
	step.size = real_size(step.size);
	if (buffer)
		note_use(buffer, step.verb);
	give_bytes(operation, &step, buffer, 0);
	return post_one(&step, operation, NULL);
}
