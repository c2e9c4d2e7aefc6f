/* ==== Which of libfabric's functions a transfer calls. The application and the peers share this. ==== */

/* What a call needs besides its step. */
struct transfer {
	struct fid_ep *ep;
	char *bytes;
	void *context;
	fi_addr_t peer;
	uint64_t start, key; /* Of the other side's memory. */
};

/* It is the shortest form that can say the step's flags. */
static const char *function_of(const struct post_step *step)
{
	static const char *const forms[][5] = {
		{"send", "senddata", "inject", "injectdata", "sendmsg"},
		{"tsend", "tsenddata", "tinject", "tinjectdata", "tsendmsg"},
		{"write", "writedata", "inject_write", "inject_writedata", "writemsg"},
	};
	static const char *const others[][2] = {
		[SEND_VECTOR] = {"sendv", "tsendv"}, [RECEIVE] = {"recv", "trecv"}, [MULTI_RECEIVE] = {"recvmsg"},
		[READ] = {"read"}, [PEEK] = {NULL, "trecvmsg"},
	};

	if (step->verb != SEND && step->verb != WRITE)
		return others[step->verb][step->tagged];
	return forms[step->verb == WRITE ? 2 : step->tagged][step->delivery_complete ? 4 : 2 * step->inject + step->data];
}

/* The forms that take a description of the message, and flags. */
static ssize_t call_with_flags(const struct post_step *step, struct transfer it, uint64_t flags)
{
	struct iovec vector = {it.bytes, step->size};
	struct fi_rma_iov target = {it.start, step->size, it.key};
	size_t parts = it.bytes ? 1 : 0;
	uint64_t data = step->data ? REMOTE_DATA : 0;
	struct fi_msg plain = {&vector, &local_descriptor, parts, it.peer, it.context, data};
	struct fi_msg_tagged tagged = {&vector, &local_descriptor, parts, it.peer, step->tag, 0, it.context, data};
	struct fi_msg_rma rma = {&vector, &local_descriptor, parts, it.peer, &target, 1, it.context, data};

	flags |= FI_COMPLETION | (step->data ? FI_REMOTE_CQ_DATA : 0);
	switch (step->verb) {
	case WRITE:
		return fi_writemsg(it.ep, &rma, flags);
	case MULTI_RECEIVE:
		return fi_recvmsg(it.ep, &plain, flags);
	case PEEK:
		return fi_trecvmsg(it.ep, &tagged, flags);
	default:
		return step->tagged ? fi_tsendmsg(it.ep, &tagged, flags) : fi_sendmsg(it.ep, &plain, flags);
	}
}

static ssize_t call_send(const struct post_step *step, struct transfer it)
{
	if (step->inject)
		return step->data ? fi_injectdata(it.ep, it.bytes, step->size, REMOTE_DATA, it.peer)
				  : fi_inject(it.ep, it.bytes, step->size, it.peer);
	return step->data ? fi_senddata(it.ep, it.bytes, step->size, local_descriptor, REMOTE_DATA, it.peer, it.context)
			  : fi_send(it.ep, it.bytes, step->size, local_descriptor, it.peer, it.context);
}

static ssize_t call_tagged_send(const struct post_step *step, struct transfer it)
{
	if (step->inject)
		return step->data ? fi_tinjectdata(it.ep, it.bytes, step->size, REMOTE_DATA, it.peer, step->tag)
				  : fi_tinject(it.ep, it.bytes, step->size, it.peer, step->tag);
	return step->data ? fi_tsenddata(it.ep, it.bytes, step->size, local_descriptor, REMOTE_DATA, it.peer, step->tag, it.context)
			  : fi_tsend(it.ep, it.bytes, step->size, local_descriptor, it.peer, step->tag, it.context);
}

static ssize_t call_write(const struct post_step *step, struct transfer it)
{
	if (step->inject)
		return step->data ? fi_inject_writedata(it.ep, it.bytes, step->size, REMOTE_DATA, it.peer, it.start, it.key)
				  : fi_inject_write(it.ep, it.bytes, step->size, it.peer, it.start, it.key);
	if (step->data)
		return fi_writedata(it.ep, it.bytes, step->size, local_descriptor, REMOTE_DATA, it.peer, it.start, it.key,
				    it.context);
	return fi_write(it.ep, it.bytes, step->size, local_descriptor, it.peer, it.start, it.key, it.context);
}

static ssize_t transfer(const struct post_step *step, struct transfer it)
{
	struct iovec vector = {it.bytes, step->size};

	if (step->delivery_complete)
		return call_with_flags(step, it, FI_DELIVERY_COMPLETE);
	switch (step->verb) {
	case SEND:
		return step->tagged ? call_tagged_send(step, it) : call_send(step, it);
	case SEND_VECTOR:
		return step->tagged ? fi_tsendv(it.ep, &vector, &local_descriptor, 1, it.peer, step->tag, it.context)
				    : fi_sendv(it.ep, &vector, &local_descriptor, 1, it.peer, it.context);
	case WRITE:
		return call_write(step, it);
	case RECEIVE:
		return step->tagged ? fi_trecv(it.ep, it.bytes, step->size, local_descriptor, it.peer, step->tag, 0, it.context)
				    : fi_recv(it.ep, it.bytes, step->size, local_descriptor, it.peer, it.context);
	case MULTI_RECEIVE:
		fi_setopt(&it.ep->fid, FI_OPT_ENDPOINT, FI_OPT_MIN_MULTI_RECV, &step->min_free, sizeof step->min_free);
		return call_with_flags(step, it, FI_MULTI_RECV);
	case READ:
		return fi_read(it.ep, it.bytes, step->size, local_descriptor, it.peer, it.start, it.key, it.context);
	default:
		return call_with_flags(step, it, step->peek_flags);
	}
}

static int register_bytes(struct fid_domain *domain, char *bytes, size_t size, bool remote, struct fid_mr **region)
{
	static atomic_uint keys;
	uint64_t access = FI_SEND | FI_RECV | FI_READ | FI_WRITE | (remote ? FI_REMOTE_READ | FI_REMOTE_WRITE : 0);

	return fi_mr_reg(domain, bytes, size, access, 0, ++keys, 0, region, NULL);
}

/* What the other side gives as the address of a region's first byte. */
static uint64_t start_of(const struct fi_info *info, const char *bytes)
{
	return info->domain_attr->mr_mode & FI_MR_VIRT_ADDR ? (uintptr_t) bytes : 0;
}
