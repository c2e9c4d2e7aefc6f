/* ==== Reads of CQs, EQs and counters. A polling loop is one entry for each queue, however long it runs. ==== */

enum { LOOP_BUDGET = 2000 };

static void note_poll(struct call *call)
{
	struct entry *entry = call->entry;
	struct thread *thread = my.thread;
	uint64_t locks = 0;
	struct tally *tally;

	for (int i = 0; i < NOTED_LOCKS; i++)
		locks = mix(locks, entry->locks[i] >> 32);
	tally = tally_for(call, mix(entry->object, locks));
	if (tally->folded && ((tally->stretch == thread->stretch && !thread->has_news) || !is_within(tally, LOOP_BUDGET))) {
		tally->folded->end = entry->end;
		tally->folded->value++;
		thread->loop = tally->folded;
		return;
	}
	thread->stretch += thread->has_news;
	entry->value = 1;
	note_callers(entry);
	thread->loop = tally->folded = log_entry(entry);
	tally->stretch = thread->stretch;
	tally->count++;
}

/* An entry for something that this read has returned. */
static struct entry found_by(struct call *call, enum kind kind)
{
	struct entry found;

	if (!call->entry->frames[1])
		note_callers(call->entry);
	found = *call->entry;
	found.kind = kind;
	found.result = 0;
	found.value = 0;
	return found;
}

/* Each format of entry begins with the one before it. */
static void note_completion(struct call *call, const struct fi_cq_tagged_entry *read, size_t size, fi_addr_t source,
			    int error)
{
	uint64_t flags = size >= sizeof(struct fi_cq_msg_entry) ? read->flags : 0;
	bool remote = flags & FI_REMOTE_WRITE || (flags & FI_REMOTE_CQ_DATA && !(flags & FI_RECV) && !read->op_context);
	enum flight flight = remote ? UNKNOWN : end_flight((uintptr_t) read->op_context);
	struct entry found;

	if (flight == OWN_LEFT_OUT && my.thread->loop)
		my.thread->loop->flags |= SILENT;
	if (flight >= LEFT_OUT || (flight == UNKNOWN && !spend(call, mix(call->entry->object, remote), OPERATION_BUDGET)))
		return;
	found = found_by(call, COMPLETION);
	found.context = (uintptr_t) read->op_context;
	found.result = -error;
	found.address = source;
	found.flags |= flag_if(remote, REMOTE) | flag_if(flags & FI_REMOTE_CQ_DATA, DATA) |
		       flag_if(flags & FI_MULTI_RECV, MULTI_RECEIVE) | flag_if(flags & FI_RECV, RECEIVES) |
		       flag_if(flags & (FI_SEND | FI_WRITE | FI_READ), TRANSMITS);
	if (size >= sizeof(struct fi_cq_msg_entry)) {
		found.flags |= SIZED;
		found.size = read->len;
	}
	if (size >= sizeof *read && flags & FI_TAGGED && !error) {
		found.flags |= TAGGED;
		found.value = read->tag;
	}
	log_entry(&found);
}

static long read_cq(struct call *call)
{
	const fi_addr_t *sources = call->recipe->peer ? ARGUMENT(fi_addr_t *, call->recipe->peer) : NULL;
	size_t size = call->object->entry_size;
	long result;

	call->entry->size = ARGUMENT(size_t, 2);
	result = make_exclusively(call);
	note_poll(call);
	for (long i = 0; i < call->entry->result; i++)
		note_completion(call, (const void *) (ARGUMENT(char *, 1) + (size_t) i * size), size,
				sources ? sources[i] : FI_ADDR_UNSPEC, 0);
	return result;
}

static long read_cq_error(struct call *call)
{
	const struct fi_cq_err_entry *failure = ARGUMENT(struct fi_cq_err_entry *, 1);
	long result = make_exclusively(call);

	note_poll(call);
	if (call->entry->result > 0)
		note_completion(call, (const void *) failure, sizeof(struct fi_cq_tagged_entry), FI_ADDR_UNSPEC,
				abs(failure->err));
	return result;
}

static void note_event(struct call *call, enum kind kind, const struct fid *subject, const struct fid *request, int error)
{
	struct entry found;

	if (!spend(call, mix(call->entry->object, kind), LOOP_BUDGET))
		return;
	found = found_by(call, kind);
	found.context = (uintptr_t) subject;
	found.address = (uintptr_t) request;
	found.result = -error;
	log_entry(&found);
}

static long read_eq(struct call *call)
{
	const struct fi_eq_cm_entry *read = ARGUMENT(struct fi_eq_cm_entry *, 2);
	long result = make(call);
	uint32_t event;

	note_poll(call);
	if (call->entry->result < (long) sizeof *read)
		return result;
	event = *ARGUMENT(uint32_t *, 1);
	if (event == FI_CONNREQ)
		note_event(call, REQUESTED, read->fid, read->info ? read->info->handle : NULL, 0);
	else if (event == FI_CONNECTED || event == FI_SHUTDOWN)
		note_event(call, event == FI_CONNECTED ? CONNECTED : DISCONNECTED, read->fid, NULL, 0);
	return result;
}

static long read_eq_error(struct call *call)
{
	const struct fi_eq_err_entry *failure = ARGUMENT(struct fi_eq_err_entry *, 1);
	long result = make(call);

	note_poll(call);
	if (call->entry->result > 0)
		note_event(call, DISCONNECTED, failure->fid, NULL, abs(failure->err));
	return result;
}

static void note_count(struct call *call, uint64_t count)
{
	struct entry found;

	if (count <= call->object->count)
		return;
	call->object->count = count;
	if (!spend(call, mix(call->entry->object, COUNTED), OPERATION_BUDGET))
		return;
	found = found_by(call, COUNTED);
	found.value = count;
	log_entry(&found);
}

static long poll_counter(struct call *call)
{
	long result = make_exclusively(call);

	call->entry->result = 0;
	note_poll(call);
	return result;
}

static long read_counter(struct call *call)
{
	long result = poll_counter(call);

	note_count(call, (uint64_t) result);
	return result;
}

static long await_counter(struct call *call)
{
	long result = poll_counter(call);

	if ((int) result == 0)
		note_count(call, ARGUMENT(uint64_t, 1));
	return result;
}
