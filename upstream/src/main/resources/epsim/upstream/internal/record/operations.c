/*
 * ==== Operations. ====
 * Past its budget an operation is kept only while it is in flight. It enters the log if something is closed or
 * cancelled meanwhile, or if it never ends.
 */

enum { OPERATION_BUDGET = 300 };

static atomic_bool bucket_locks[BUCKETS];

/* Counts the logged calls that may cut an operation short. */
static _Atomic uint64_t epoch;

static uint64_t bucket_of(uint64_t context)
{
	return mix(context, 0) % BUCKETS;
}

static struct slot *find_slot(uint64_t context)
{
	struct slot *bucket = log_file->slots[bucket_of(context)];

	for (struct slot *slot = bucket; slot < bucket + BUCKET_SLOTS; slot++)
		if (slot->context == context && (slot->logged || slot->unlogged))
			return slot;
	return NULL;
}

/* Takes a free slot, or else one whose operations are in no log, or else the oldest. */
static struct slot *make_slot(uint64_t context)
{
	struct slot *bucket = log_file->slots[bucket_of(context)], *best = find_slot(context);

	if (best)
		return best;
	best = bucket;
	for (struct slot *slot = bucket; slot < bucket + BUCKET_SLOTS && (best->logged || best->unlogged); slot++)
		if (!slot->logged ? !slot->unlogged || best->logged : best->logged && slot->epoch < best->epoch)
			best = slot;
	best->context = context;
	best->logged = best->unlogged = 0;
	return best;
}

/* This comes before the call, since another thread may read the completion before the call returns. */
static void begin_flight(const struct entry *entry, enum kind kind, bool logged)
{
	atomic_bool *lock = &bucket_locks[bucket_of(entry->context)];
	struct slot *slot;

	take(lock);
	slot = make_slot(entry->context);
	slot->epoch = epoch;
	if (logged) {
		slot->logged++;
	} else {
		slot->newest_unlogged = *entry;
		slot->newest_unlogged.kind = kind;
		slot->newest_unlogged.end = entry->begin;
		slot->unlogged++;
	}
	drop(lock);
}

static void cancel_flight(uint64_t context, bool logged)
{
	struct slot *slot;

	take(&bucket_locks[bucket_of(context)]);
	slot = find_slot(context);
	if (slot && (logged ? slot->logged : slot->unlogged))
		--*(logged ? &slot->logged : &slot->unlogged);
	drop(&bucket_locks[bucket_of(context)]);
}

enum flight { UNKNOWN, IN_THE_LOG, LEFT_OUT, OWN_LEFT_OUT };

static enum flight end_flight(uint64_t context)
{
	enum flight flight = UNKNOWN;
	struct slot *slot;

	take(&bucket_locks[bucket_of(context)]);
	slot = find_slot(context);
	if (slot && slot->logged) {
		slot->logged--;
		flight = IN_THE_LOG;
	} else if (slot) {
		flight = --slot->unlogged == 0 && slot->epoch != epoch ? IN_THE_LOG : LEFT_OUT;
		if (flight == IN_THE_LOG)
			append(&slot->newest_unlogged);
		else if (slot->newest_unlogged.thread == (uint64_t) my.thread->number)
			flight = OWN_LEFT_OUT;
	}
	drop(&bucket_locks[bucket_of(context)]);
	return flight;
}

static unsigned flags_of_operation(const struct call *call, uint64_t flags)
{
	bool receives = call->recipe->kind == RECEIVE;
	bool selective = receives ? call->object->selective_receive : call->object->selective_transmit;
	unsigned result = call->recipe->flags | flag_if(selective && !(flags & FI_COMPLETION), SILENT);

	if (!receives)
		return result | flag_if(flags & FI_INJECT, INJECT) | flag_if(flags & FI_REMOTE_CQ_DATA, DATA) |
		       flag_if(flags & FI_DELIVERY_COMPLETE, DELIVERY_COMPLETE);
	if (!(result & TAGGED))
		return result | flag_if(flags & FI_MULTI_RECV, MULTI_RECEIVE);
	return result | flag_if(flags & FI_PEEK, PEEK) | flag_if(flags & FI_CLAIM, CLAIM) |
	       flag_if(flags & FI_DISCARD, DISCARD);
}

static long post(struct call *call, uint64_t flags)
{
	struct entry *entry = call->entry;
	struct tally *tally;
	bool logged, completes;
	long result;

	entry->flags = flags_of_operation(call, flags);
	tally = tally_for(call, mix(mix(entry->object, entry->flags),
				    entry->address % 61 * 64 + (uint64_t) __builtin_clzl(entry->size | 1)));
	logged = is_within(tally, OPERATION_BUDGET);
	completes = !(entry->flags & SILENT);
	if (logged && !my.thread->retrying)
		note_callers(entry);
	if (completes)
		begin_flight(entry, call->recipe->kind, logged);
	result = make_exclusively(call);
	if (completes && entry->result < 0)
		cancel_flight(entry->context, logged);
	if (entry->result != -FI_EAGAIN) {
		tally->count++;
		if (logged && my.thread->retrying) {
			entry->flags |= RETRIED;
			note_callers(entry);
		}
		if (logged)
			log_entry(entry);
		else
			leave_out();
	}
	my.thread->retrying = entry->result == -FI_EAGAIN;
	return result;
}

/* The forms that take a buffer or a vector, and use the endpoint's default flags. */
static long post_plain(struct call *call)
{
	const struct recipe *recipe = call->recipe;
	struct entry *entry = call->entry;

	entry->size = recipe->flags & VECTORED ? length_of(ARGUMENT(struct iovec *, 1), ARGUMENT(size_t, 3))
					       : ARGUMENT(size_t, 2);
	entry->address = ARGUMENT(uint64_t, recipe->peer);
	entry->value = recipe->tag ? ARGUMENT(uint64_t, recipe->tag) : 0;
	entry->context = recipe->context ? ARGUMENT(uint64_t, recipe->context) : 0;
	return post(call, recipe->kind == RECEIVE ? call->object->receive_flags : call->object->transmit_flags);
}

/* The three kinds of message begin alike. */
static long post_message(struct call *call)
{
	const struct fi_msg *message = ARGUMENT(struct fi_msg *, 1);
	struct entry *entry = call->entry;

	entry->size = length_of(message->msg_iov, message->iov_count);
	entry->address = message->addr;
	if (call->recipe->flags & TAGGED) {
		entry->value = ARGUMENT(struct fi_msg_tagged *, 1)->tag;
		entry->context = (uintptr_t) ARGUMENT(struct fi_msg_tagged *, 1)->context;
	} else if (call->recipe->kind == WRITE || call->recipe->kind == READ) {
		entry->context = (uintptr_t) ARGUMENT(struct fi_msg_rma *, 1)->context;
	} else {
		entry->context = (uintptr_t) message->context;
	}
	return post(call, ARGUMENT(uint64_t, 2));
}

static long cancel(struct call *call)
{
	bool logged = spend(call, call->entry->object, OPERATION_BUDGET);
	long result;

	call->entry->context = ARGUMENT(uint64_t, 1);
	if (logged) {
		epoch++;
		note_callers(call->entry);
	}
	result = make_exclusively(call);
	if (logged)
		log_entry(call->entry);
	return result;
}
