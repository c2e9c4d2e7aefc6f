/* ==== The calls that open an object, and those that no step makes. ==== */

enum { OBJECT_BUDGET = 2000, PROGRESS_CONTROL_UNIFIED = 3 };

/* Counts a call that has no step, in one entry for each function. */
static void note_unmodelled(struct call *call, const char *name)
{
	struct tally *tally = tally_of(mix((uintptr_t) name, call->object->unmodelled) | 1);
	struct entry entry;

	if (tally->folded) {
		tally->folded->value++;
		return;
	}
	entry = found_by(call, UNMODELLED);
	entry.value = 1;
	entry.object = call->object->number;
	snprintf(entry.name, sizeof entry.name, "%s", name);
	tally->folded = append(&entry);
}

/* Gives the object that a call has made its own tables. */
static struct object *adopt(struct call *call, long result, bool numbered)
{
	struct object *parent = call->object, *object;
	struct fid *fid;

	if ((int) result != 0 || !call->recipe->made || !(fid = *ARGUMENT(struct fid **, call->recipe->made)))
		return NULL;
	/* A provider may hand out one object several times, as from a cache of regions. */
	if (object_of(fid) || !(object = new_object()))
		return NULL;
	object->number = numbered ? ++object_count : 0;
	object->domain = parent->domain;
	if (parent->threading == FI_THREAD_DOMAIN)
		object->exclusive = parent;
	else if (parent->threading == FI_THREAD_COMPLETION || parent->threading == FI_THREAD_ENDPOINT)
		object->exclusive = object;
	call->entry->other = object->number;
	call->entry->context = (uintptr_t) fid;
	wrap(fid, object);
	return object;
}

static long unmodelled_as(struct call *call, const char *name)
{
	struct object *made;
	long result;

	note_unmodelled(call, name);
	result = pass_on(call->real, call->arguments);
	made = adopt(call, result, false);
	if (made)
		made->unmodelled = true;
	return result;
}

static long unmodelled(struct call *call)
{
	return unmodelled_as(call, call->recipe->name);
}

/* An object past the budget is still wrapped, so that its calls are counted. */
static long open_object(struct call *call, struct object **made)
{
	bool logged = call->object->number && spend(call, 0, OBJECT_BUDGET);
	long result;

	if (logged)
		note_callers(call->entry);
	result = make(call);
	*made = adopt(call, result, logged);
	if (logged)
		log_entry(call->entry);
	return result;
}

static long open_plain(struct call *call)
{
	return open_object(call, &(struct object *){NULL});
}

static void note_provider(const struct call *call, const struct fi_fabric_attr *fabric)
{
	bool direct = fabric->name && strcmp(fabric->name, "efa-direct") == 0;
	struct entry entry = {.kind = PROVIDER, .thread = call->entry->thread, .begin = call->entry->end,
			      .end = call->entry->end, .object = call->entry->other};

	snprintf(entry.name, sizeof entry.name, "%s", direct ? fabric->name : fabric->prov_name ? fabric->prov_name : "");
	append(&entry);
}

static long open_domain(struct call *call)
{
	const struct fi_info *info = ARGUMENT(struct fi_info *, 1);
	struct fi_domain_attr asked = info && info->domain_attr ? *info->domain_attr : (struct fi_domain_attr){0};
	struct object *domain;
	long result;

	call->entry->value = asked.threading;
	call->entry->flags = flag_if(asked.data_progress == FI_PROGRESS_AUTO, AUTO_PROGRESS) |
			     flag_if((int) asked.control_progress == PROGRESS_CONTROL_UNIFIED, CONTROL_UNIFIED) |
			     flag_if(asked.resource_mgmt == FI_RM_DISABLED, UNMANAGED) |
			     flag_if(info && info->caps & FI_SOURCE, SOURCES);
	result = open_object(call, &domain);
	if (domain) {
		domain->threading = asked.threading;
		domain->domain = domain->number;
		if (domain->number && info && info->fabric_attr)
			note_provider(call, info->fabric_attr);
	}
	return result;
}

static size_t entry_size_of(enum fi_cq_format format)
{
	switch (format) {
	case FI_CQ_FORMAT_MSG:
		return sizeof(struct fi_cq_msg_entry);
	case FI_CQ_FORMAT_DATA:
		return sizeof(struct fi_cq_data_entry);
	case FI_CQ_FORMAT_TAGGED:
		return sizeof(struct fi_cq_tagged_entry);
	default:
		return sizeof(struct fi_cq_entry);
	}
}

static long open_cq(struct call *call)
{
	const struct fi_cq_attr *attributes = ARGUMENT(struct fi_cq_attr *, 1);
	struct object *cq;
	long result;

	call->entry->size = attributes ? attributes->size : 0;
	call->entry->flags = flag_if(attributes && attributes->wait_obj != FI_WAIT_NONE, WAIT_OBJECT);
	result = open_object(call, &cq);
	if (cq)
		cq->entry_size = entry_size_of(attributes ? attributes->format : FI_CQ_FORMAT_UNSPEC);
	return result;
}

static long open_counter(struct call *call)
{
	const struct fi_cntr_attr *attributes = ARGUMENT(struct fi_cntr_attr *, 1);

	call->entry->flags = flag_if(attributes && attributes->wait_obj != FI_WAIT_NONE, WAIT_OBJECT);
	return open_plain(call);
}

static long open_endpoint(struct call *call)
{
	const struct fi_info *info = ARGUMENT(struct fi_info *, 1);
	enum fi_ep_type type = info && info->ep_attr ? info->ep_attr->type : FI_EP_UNSPEC;
	uint64_t transmit_flags = info && info->tx_attr ? info->tx_attr->op_flags : 0;
	uint64_t receive_flags = info && info->rx_attr ? info->rx_attr->op_flags : 0;
	struct object *endpoint;
	long result;

	call->entry->flags = flag_if(type == FI_EP_MSG, CONNECTS) | flag_if(type == FI_EP_DGRAM, DATAGRAMS) |
			     flag_if(info && info->caps & FI_DIRECTED_RECV, DIRECTED);
	call->entry->address = info ? (uintptr_t) info->handle : 0;
	result = open_object(call, &endpoint);
	if (endpoint) {
		endpoint->transmit_flags = transmit_flags;
		endpoint->receive_flags = receive_flags;
	}
	return result;
}

static long open_region(struct call *call, uint64_t size, uint64_t access)
{
	call->entry->size = size;
	call->entry->flags = flag_if(access & (FI_REMOTE_READ | FI_REMOTE_WRITE), REMOTE);
	return open_plain(call);
}

static long register_buffer(struct call *call)
{
	return open_region(call, ARGUMENT(size_t, 2), ARGUMENT(uint64_t, 3));
}

static long register_vector(struct call *call)
{
	return open_region(call, length_of(ARGUMENT(struct iovec *, 1), ARGUMENT(size_t, 2)), ARGUMENT(uint64_t, 3));
}

/* FI_MR_DMABUF, which older headers lack, puts a description whose third word is the length in place of the vector. */
static long register_attributes(struct call *call)
{
	const struct fi_mr_attr *attributes = ARGUMENT(struct fi_mr_attr *, 1);
	const uint64_t dma_buf = 1ULL << 40;

	if (!attributes)
		return open_plain(call);
	if (ARGUMENT(uint64_t, 2) & dma_buf && attributes->mr_iov)
		return open_region(call, ((const uint64_t *) attributes->mr_iov)[2], attributes->access);
	return open_region(call, length_of(attributes->mr_iov, attributes->iov_count), attributes->access);
}
