/*
 * ==== libfabric's tables of functions, in the order of its headers. ====
 * A function without a recipe only asks something, such as fi_getname, and is called directly.
 */

enum { MOST_FUNCTIONS = 11 };

enum family { FID, FABRIC, DOMAIN, MR, EP, CM, MSG, RMA_CALLS, TAGGED_CALLS, ATOMIC, COLLECTIVE, CQ, AV, EQ, COUNTER, SET,
	      FAMILIES };

#define CALL(text, how, ...) {.name = text, .record = how, __VA_ARGS__}
#define OPENS(text, how, kind, place) CALL(text, how, kind, .made = place)
#define PLAIN(text, ...) CALL(text, post_plain, __VA_ARGS__)
#define NO_STEP(text) CALL(text, unmodelled)
#define INJECTS (INJECT | SILENT)

static const struct recipe recipes[FAMILIES][MOST_FUNCTIONS] = {
	[FID] = {CALL("fi_close", close_object, CLOSE), CALL("fi_ep_bind", bind_object, BIND),
		 CALL("fi_enable", control_object, ENABLE), NO_STEP("fi_open_ops"), [5] = NO_STEP("fi_set_ops")},
	[FABRIC] = {OPENS("fi_domain", open_domain, OPEN_DOMAIN, 2), OPENS("fi_passive_ep", open_plain, OPEN_LISTENER, 2),
		    OPENS("fi_eq_open", open_plain, OPEN_EQ, 2), OPENS("fi_wait_open", unmodelled, NOTHING, 2),
		    NO_STEP("fi_trywait"), OPENS("fi_domain2", open_domain, OPEN_DOMAIN, 2)},
	[DOMAIN] = {OPENS("fi_av_open", open_plain, OPEN_AV, 2), OPENS("fi_cq_open", open_cq, OPEN_CQ, 2),
		    OPENS("fi_endpoint", open_endpoint, OPEN_ENDPOINT, 2), OPENS("fi_scalable_ep", unmodelled, NOTHING, 2),
		    OPENS("fi_cntr_open", open_counter, OPEN_COUNTER, 2), OPENS("fi_poll_open", unmodelled, NOTHING, 2),
		    OPENS("fi_stx_context", unmodelled, NOTHING, 2), OPENS("fi_srx_context", unmodelled, NOTHING, 2),
		    [10] = OPENS("fi_endpoint2", open_endpoint, OPEN_ENDPOINT, 2)},
	[MR] = {OPENS("fi_mr_reg", register_buffer, OPEN_REGION, 7), OPENS("fi_mr_regv", register_vector, OPEN_REGION, 7),
		OPENS("fi_mr_regattr", register_attributes, OPEN_REGION, 3)},
	[EP] = {CALL("fi_cancel", cancel, CANCEL), [2] = CALL("fi_setopt", set_option, MIN_FREE),
		OPENS("fi_tx_context", unmodelled, NOTHING, 3), OPENS("fi_rx_context", unmodelled, NOTHING, 3)},
	[CM] = {[3] = CALL("fi_connect", connect_endpoint, CONNECT), CALL("fi_listen", control, LISTEN),
		CALL("fi_accept", control_and_wrap, ACCEPT), CALL("fi_reject", reject_request, REJECT),
		CALL("fi_shutdown", control, SHUTDOWN), OPENS("fi_join", unmodelled, NOTHING, 3)},
	[MSG] = {PLAIN("fi_recv", RECEIVE, 0, .peer = 4, .context = 5),
		 PLAIN("fi_recvv", RECEIVE, VECTORED, .peer = 4, .context = 5),
		 CALL("fi_recvmsg", post_message, RECEIVE),
		 PLAIN("fi_send", SEND, 0, .peer = 4, .context = 5),
		 PLAIN("fi_sendv", SEND, VECTORED, .peer = 4, .context = 5),
		 CALL("fi_sendmsg", post_message, SEND),
		 PLAIN("fi_inject", SEND, INJECTS, .peer = 3),
		 PLAIN("fi_senddata", SEND, DATA, .peer = 5, .context = 6),
		 PLAIN("fi_injectdata", SEND, INJECTS | DATA, .peer = 4)},
	[RMA_CALLS] = {PLAIN("fi_read", READ, 0, .peer = 4, .context = 7),
		       PLAIN("fi_readv", READ, VECTORED, .peer = 4, .context = 7),
		       CALL("fi_readmsg", post_message, READ),
		       PLAIN("fi_write", WRITE, 0, .peer = 4, .context = 7),
		       PLAIN("fi_writev", WRITE, VECTORED, .peer = 4, .context = 7),
		       CALL("fi_writemsg", post_message, WRITE),
		       PLAIN("fi_inject_write", WRITE, INJECTS, .peer = 3),
		       PLAIN("fi_writedata", WRITE, DATA, .peer = 5, .context = 8),
		       PLAIN("fi_inject_writedata", WRITE, INJECTS | DATA, .peer = 4)},
	[TAGGED_CALLS] = {PLAIN("fi_trecv", RECEIVE, TAGGED, .peer = 4, .tag = 5, .context = 7),
			  PLAIN("fi_trecvv", RECEIVE, TAGGED | VECTORED, .peer = 4, .tag = 5, .context = 7),
			  CALL("fi_trecvmsg", post_message, RECEIVE, TAGGED),
			  PLAIN("fi_tsend", SEND, TAGGED, .peer = 4, .tag = 5, .context = 6),
			  PLAIN("fi_tsendv", SEND, TAGGED | VECTORED, .peer = 4, .tag = 5, .context = 6),
			  CALL("fi_tsendmsg", post_message, SEND, TAGGED),
			  PLAIN("fi_tinject", SEND, TAGGED | INJECTS, .peer = 3, .tag = 4),
			  PLAIN("fi_tsenddata", SEND, TAGGED | DATA, .peer = 5, .tag = 6, .context = 7),
			  PLAIN("fi_tinjectdata", SEND, TAGGED | INJECTS | DATA, .peer = 4, .tag = 5)},
	[ATOMIC] = {NO_STEP("fi_atomic"), NO_STEP("fi_atomicv"), NO_STEP("fi_atomicmsg"), NO_STEP("fi_inject_atomic"),
		    NO_STEP("fi_fetch_atomic"), NO_STEP("fi_fetch_atomicv"), NO_STEP("fi_fetch_atomicmsg"),
		    NO_STEP("fi_compare_atomic"), NO_STEP("fi_compare_atomicv"), NO_STEP("fi_compare_atomicmsg")},
	[COLLECTIVE] = {NO_STEP("fi_barrier"), NO_STEP("fi_broadcast"), NO_STEP("fi_alltoall"), NO_STEP("fi_allreduce"),
			NO_STEP("fi_allgather"), NO_STEP("fi_reduce_scatter"), NO_STEP("fi_reduce"), NO_STEP("fi_scatter"),
			NO_STEP("fi_gather"), NO_STEP("fi_collective_msg"), NO_STEP("fi_barrier2")},
	[CQ] = {CALL("fi_cq_read", read_cq, POLL), CALL("fi_cq_readfrom", read_cq, POLL, .peer = 3),
		CALL("fi_cq_readerr", read_cq_error, POLL), CALL("fi_cq_sread", read_cq, POLL, BLOCKING),
		CALL("fi_cq_sreadfrom", read_cq, POLL, BLOCKING, .peer = 3), CALL("fi_cq_signal", control, SIGNAL)},
	[AV] = {CALL("fi_av_insert", insert_addresses, INSERT, .peer = 3),
		CALL("fi_av_insertsvc", insert_addresses, INSERT, .peer = 3),
		CALL("fi_av_insertsym", insert_addresses, INSERT, .peer = 5),
		CALL("fi_av_remove", remove_addresses, REMOVE), [6] = NO_STEP("fi_av_set")},
	[EQ] = {CALL("fi_eq_read", read_eq, POLL), CALL("fi_eq_readerr", read_eq_error, POLL), NO_STEP("fi_eq_write"),
		CALL("fi_eq_sread", read_eq, POLL)},
	[COUNTER] = {CALL("fi_cntr_read", read_counter, POLL), CALL("fi_cntr_readerr", poll_counter, POLL),
		     NO_STEP("fi_cntr_add"), NO_STEP("fi_cntr_set"), CALL("fi_cntr_wait", await_counter, POLL, BLOCKING),
		     NO_STEP("fi_cntr_adderr"), NO_STEP("fi_cntr_seterr")},
	[SET] = {NO_STEP("fi_wait or fi_poll"), NO_STEP("fi_poll_add"), NO_STEP("fi_poll_del")},
};

/* Which of an object's tables each family is. They follow its class and its context. */
static const int places[FAMILIES] = {[FABRIC] = 1, [DOMAIN] = 1, [MR] = 2, [EP] = 1, [CM] = 2, [MSG] = 3, [RMA_CALLS] = 4,
				     [TAGGED_CALLS] = 5, [ATOMIC] = 6, [COLLECTIVE] = 7, [CQ] = 1, [AV] = 1, [EQ] = 1,
				     [COUNTER] = 1, [SET] = 1};

static function **table_pointer(const struct fid *fid, enum family family)
{
	return (function **) &fid->ops + places[family];
}

static struct table *table_around(function *copy)
{
	return (struct table *) ((char *) copy - offsetof(struct table, copy));
}

static long record(struct call *call, struct thread_summary *thread, void *site)
{
	struct object *object = call->object;
	const struct recipe *recipe = call->recipe;
	long result;

	if (object->forks != forks && parents_log)
		inherit_log();
	call->entry = memset(&thread->current, 0, sizeof thread->current);
	call->entry->thread = (uint64_t) my.thread->number;
	call->entry->object = object->number;
	call->entry->flags = recipe->flags;
	call->entry->frames[0] = (uintptr_t) site;
	memcpy(call->entry->name, recipe->name, sizeof recipe->name);
	note_locks(call->entry);
	call->entry->begin = tick();
	if (object->number || recipe->record == close_object || recipe->record == unmodelled) {
		result = recipe->record(call);
	} else if (object->unmodelled) {
		result = unmodelled(call);
	} else {
		leave_out();
		result = recipe->made ? open_plain(call) : pass_on(call->real, call->arguments);
	}
	call->entry->kind = NOTHING;
	return result;
}

static bool is_stand_in(function candidate, enum family family, int index);

__attribute__((noinline)) static long intercept(enum family family, int index, const long *arguments, void *site)
{
	function *functions = *table_pointer((struct fid *) arguments[0], family);
	struct call call = {.recipe = &recipes[family][index], .real = functions[1 + index], .arguments = arguments};
	struct thread_summary *thread;
	long result;

	/* Another thread may have given the table back since the caller looked. */
	if (!is_stand_in(call.real, family, index))
		return pass_on(call.real, arguments);
	call.real = table_around(functions)->original[1 + index];
	call.object = table_around(functions)->object;
	if (!my.inside)
		for (int i = 0; i < my.held_count; i++)
			read_under(&my.held[i]);
	thread = my.inside++ ? NULL : calling_thread();
	if (!thread && call.recipe->record == close_object)
		unwrap_transfers((struct fid *) arguments[0], call.object);
	result = thread ? record(&call, thread, site) : pass_on(call.real, arguments);
	my.inside--;
	return result;
}

#define STAND_IN(family, index) \
	static long stand_in_##family##_##index(long a, long b, long c, long d, long e, long f, long g, long h, long i, \
						long j, long k, long l, long m, long n) \
	{ \
		return intercept(family, index, (long[ARGUMENTS]){a, b, c, d, e, f, g, h, i, j, k, l, m, n}, \
				 __builtin_return_address(0)); \
	}
#define LISTED(family, index) [family][index] = stand_in_##family##_##index,
#define UP_TO_3(M, f) M(f, 0) M(f, 1) M(f, 2)
#define UP_TO_7(M, f) UP_TO_3(M, f) M(f, 3) M(f, 4) M(f, 5) M(f, 6)
#define UP_TO_9(M, f) UP_TO_7(M, f) M(f, 7) M(f, 8)
#define UP_TO_11(M, f) UP_TO_9(M, f) M(f, 9) M(f, 10)
#define EVERY_FUNCTION(M) \
	UP_TO_7(M, FID) UP_TO_7(M, FABRIC) UP_TO_11(M, DOMAIN) UP_TO_3(M, MR) UP_TO_7(M, EP) UP_TO_9(M, CM) UP_TO_9(M, MSG) \
	UP_TO_9(M, RMA_CALLS) UP_TO_9(M, TAGGED_CALLS) UP_TO_11(M, ATOMIC) UP_TO_11(M, COLLECTIVE) UP_TO_7(M, CQ) \
	UP_TO_7(M, AV) UP_TO_7(M, EQ) UP_TO_7(M, COUNTER) UP_TO_3(M, SET)

EVERY_FUNCTION(STAND_IN)

static const function stand_ins[FAMILIES][MOST_FUNCTIONS] = {EVERY_FUNCTION(LISTED)};

static bool is_stand_in(function candidate, enum family family, int index)
{
	return candidate == stand_ins[family][index];
}

static struct object *object_of(const struct fid *fid)
{
	function *functions = *table_pointer(fid, FID);

	return functions && is_stand_in(functions[1], FID, 0) ? table_around(functions)->object : NULL;
}

static void wrap_table(struct fid *fid, struct object *object, enum family family)
{
	struct table *table = &object->tables[places[family]];
	function *original = *table_pointer(fid, family);
	size_t size = original ? (size_t) original[0] : 0;

	if (original == table->copy || size < 2 * sizeof(function) || size > sizeof table->copy)
		return;
	table->object = object;
	table->original = original;
	memset(table->copy, 0, sizeof table->copy);
	memcpy(table->copy, original, size);
	for (int i = 0; i < MOST_FUNCTIONS; i++)
		if (recipes[family][i].record && table->copy[1 + i])
			table->copy[1 + i] = stand_ins[family][i];
	__atomic_store_n(table_pointer(fid, family), table->copy, __ATOMIC_RELEASE);
}

/* The families that an object has beside FID: from the first to the last, or none if the last is FID. */
struct families {
	enum family first, last;
};

static struct families families_of(const struct fid *fid)
{
	switch (fid->fclass) {
	case FI_CLASS_FABRIC:
		return (struct families){FABRIC, FABRIC};
	case FI_CLASS_DOMAIN:
		return (struct families){DOMAIN, MR};
	case FI_CLASS_EP:
	case FI_CLASS_TX_CTX:
	case FI_CLASS_RX_CTX:
	case FI_CLASS_SRX_CTX:
		return (struct families){EP, COLLECTIVE};
	case FI_CLASS_SEP:
	case FI_CLASS_PEP:
		return (struct families){EP, CM};
	case FI_CLASS_CQ:
		return (struct families){CQ, CQ};
	case FI_CLASS_AV:
		return (struct families){AV, AV};
	case FI_CLASS_EQ:
		return (struct families){EQ, EQ};
	case FI_CLASS_CNTR:
		return (struct families){COUNTER, COUNTER};
	case FI_CLASS_WAIT:
	case FI_CLASS_POLL:
		return (struct families){SET, SET};
	default:
		return (struct families){FABRIC, FID};
	}
}

static void wrap(struct fid *fid, struct object *object)
{
	struct families families = families_of(fid);

	wrap_table(fid, object, FID);
	for (enum family family = families.first; family <= families.last; family++)
		wrap_table(fid, object, family);
}

static void unwrap_transfers(struct fid *fid, struct object *object)
{
	struct families families = families_of(fid);

	for (enum family family = EP; families.first == EP && family <= families.last; family++)
		if (*table_pointer(fid, family) == object->tables[places[family]].copy)
			*table_pointer(fid, family) = object->tables[places[family]].original;
}
