/* ==== The calls that bind, connect and close. ==== */

/* Any call that needs no more than its entry. A program may retry a close for long, and the one that works is logged. */
static long control(struct call *call)
{
	long result;

	if (!is_within(tally_for(call, call->entry->object), OBJECT_BUDGET)) {
		result = make(call);
		if (call->entry->kind == CLOSE && call->entry->result != -FI_EBUSY) {
			log_entry(call->entry);
			epoch++;
		} else {
			leave_out();
		}
		return result;
	}
	note_callers(call->entry);
	epoch += call->recipe->kind == CLOSE || call->recipe->kind == SHUTDOWN;
	result = make(call);
	tally_for(call, call->entry->object)->count++;
	log_entry(call->entry);
	return result;
}

/* Some providers free an endpoint's tables as they close it, so they get their own back. */
static long close_object(struct call *call)
{
	struct fid *fid = ARGUMENT(struct fid *, 0);
	bool logged = call->object->number && fid->fclass != FI_CLASS_FABRIC;
	long result;

	unwrap_transfers(fid, call->object);
	result = logged ? control(call) : pass_on(call->real, call->arguments);
	if ((int) result == -FI_EBUSY)
		wrap(fid, call->object);
	else if ((int) result == 0)
		retire(call->object);
	return result;
}

/* A provider may change an endpoint's tables as it binds or enables it. */
static long control_and_wrap(struct call *call)
{
	long result = control(call);

	wrap(ARGUMENT(struct fid *, 0), call->object);
	return result;
}

static long bind_object(struct call *call)
{
	struct object *bound = ARGUMENT(struct fid *, 1) ? object_of(ARGUMENT(struct fid *, 1)) : NULL;
	uint64_t flags = ARGUMENT(uint64_t, 2);

	if (!bound || bound->unmodelled)
		note_unmodelled(call, call->recipe->name);
	if (flags & FI_SELECTIVE_COMPLETION) {
		call->object->selective_transmit |= !!(flags & FI_TRANSMIT);
		call->object->selective_receive |= !!(flags & FI_RECV);
	}
	call->entry->other = bound ? bound->number : 0;
	call->entry->flags = flag_if(flags & FI_TRANSMIT, TRANSMITS) | flag_if(flags & FI_RECV, RECEIVES) |
			     flag_if(flags & (FI_READ | FI_WRITE), RMA) |
			     flag_if(flags & (FI_REMOTE_READ | FI_REMOTE_WRITE), REMOTE);
	return control_and_wrap(call);
}

static long control_object(struct call *call)
{
	return ARGUMENT(int, 1) == FI_ENABLE ? control_and_wrap(call) : unmodelled_as(call, "fi_control");
}

static long set_option(struct call *call)
{
	if (ARGUMENT(int, 1) != FI_OPT_ENDPOINT || ARGUMENT(int, 2) != FI_OPT_MIN_MULTI_RECV || !ARGUMENT(size_t *, 3))
		return unmodelled(call);
	call->entry->size = *ARGUMENT(size_t *, 3);
	return control(call);
}

static long reject_request(struct call *call)
{
	call->entry->address = (uintptr_t) ARGUMENT(void *, 1);
	return control(call);
}

/* The first bytes of an address tell two servers apart. Only a hash of them is kept. */
static long connect_endpoint(struct call *call)
{
	uint64_t start = 0;

	if (ARGUMENT(void *, 1))
		memcpy(&start, ARGUMENT(void *, 1), sizeof start);
	call->entry->address = mix(start, 0);
	return control_and_wrap(call);
}

/* One entry for each address. Without a list, they are the next places of a table. */
static void note_addresses(struct call *call, const fi_addr_t *addresses, uint64_t count)
{
	for (uint64_t i = 0; i < count; i++) {
		call->entry->address = addresses ? addresses[i] : call->object->addresses;
		call->object->addresses += call->entry->kind == INSERT;
		if (call->entry->address != FI_ADDR_NOTAVAIL && spend(call, call->entry->object, OBJECT_BUDGET)) {
			struct entry found = found_by(call, call->recipe->kind);

			log_entry(&found);
		}
	}
}

static long insert_addresses(struct call *call)
{
	long result = make(call);

	if (call->entry->result > 0)
		note_addresses(call, ARGUMENT(fi_addr_t *, call->recipe->peer), (uint64_t) call->entry->result);
	return result;
}

static long remove_addresses(struct call *call)
{
	long result;

	call->entry->address = ARGUMENT(size_t, 2) && ARGUMENT(void *, 1) ? *ARGUMENT(fi_addr_t *, 1) : FI_ADDR_NOTAVAIL;
	result = make(call);
	if (call->entry->result == 0)
		note_addresses(call, ARGUMENT(fi_addr_t *, 1), ARGUMENT(size_t, 2));
	return result;
}
