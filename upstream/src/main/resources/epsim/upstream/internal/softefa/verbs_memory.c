/* ==== The software EFA device: protection domains, and their memory regions and address handles. ==== */

#include "verbs_objects.h"

/* Older headers lack it. */
struct efadv_mr_attr;

struct ibv_pd *ibv_alloc_pd(struct ibv_context *context)
{
	struct soft_pd *pd = calloc(1, sizeof *pd);

	if (!pd)
		return NULL;
	pd->verbs.context = context;
	return &pd->verbs;
}

int ibv_dealloc_pd(struct ibv_pd *verbs)
{
	struct soft_pd *pd = (struct soft_pd *) verbs;

	if (pd->users)
		return EBUSY;
	free(pd);
	return 0;
}

struct ibv_mr *ibv_reg_mr_iova2(struct ibv_pd *pd, void *start, size_t length, SOFT_UNUSED uint64_t iova, unsigned access)
{
	static atomic_uint last_key;
	struct wire_host *host = &wire->hosts[wire_this_host];
	struct ibv_mr *verbs = malloc(sizeof *verbs);
	struct wire_region *region;
	uint32_t key = ++last_key;

	if (!verbs)
		return NULL;
	*verbs = (struct ibv_mr){.context = pd->context, .pd = pd, .addr = start, .length = length, .lkey = key, .rkey = key};
	((struct soft_pd *) pd)->users++;
	wire_lock();
	region = wire_allocate(sizeof *region);
	*region = (struct wire_region){host->regions, {(uintptr_t) start, length, key}, access};
	host->regions = region;
	wire_unlock();
	return verbs;
}

struct ibv_mr *(ibv_reg_mr)(struct ibv_pd *pd, void *start, size_t length, int access)
{
	return ibv_reg_mr_iova2(pd, start, length, (uintptr_t) start, (unsigned) access);
}

int ibv_dereg_mr(struct ibv_mr *verbs)
{
	struct wire_region **place = &wire->hosts[wire_this_host].regions;
	uint32_t key = verbs->lkey;

	wire_lock();
	while (*place && (*place)->span.key != key)
		place = &(*place)->next;
	if (*place)
		*place = (*place)->next;
	wire_unlock();
	/* A region that is deregistered twice is freed twice, as in rdma-core. */
	((struct soft_pd *) verbs->pd)->users--;
	free(verbs);
	return 0;
}

int efadv_query_mr(SOFT_UNUSED struct ibv_mr *region, struct efadv_mr_attr *result, uint32_t size)
{
	memset(result, 0, size);
	return 0;
}

bool soft_is_registered(const struct ibv_sge *segment)
{
	struct wire_span span = {segment->addr, segment->length, segment->lkey};

	return segment->length == 0 || wire_allows(wire_this_host, span, WIRE_LOCAL_READ);
}

struct ibv_ah *ibv_create_ah(struct ibv_pd *pd, struct ibv_ah_attr *wanted)
{
	int host = wanted->grh.dgid.raw[15] - 1;
	union ibv_gid gid = soft_gid_of(host);
	struct soft_ah *handle;

	if (host < 0 || host >= SOFT_EFA_HOSTS || memcmp(&gid, &wanted->grh.dgid, sizeof gid) != 0 ||
	    (host != wire_this_host && soft_fault_strikes(SOFT_EFA_ADDRESS_HANDLE_FAILS))) {
		errno = EINVAL;
		return NULL;
	}
	handle = malloc(sizeof *handle);
	if (!handle)
		return NULL;
	*handle = (struct soft_ah){{.context = pd->context, .pd = pd}, host};
	((struct soft_pd *) pd)->users++;
	wire_lock();
	wire->hosts[wire_this_host].handles[host]++;
	wire_unlock();
	return &handle->verbs;
}

int efadv_query_ah(struct ibv_ah *handle, struct efadv_ah_attr *result, uint32_t size)
{
	memset(result, 0, size);
	result->ahn = (uint16_t) (((struct soft_ah *) handle)->host + 1);
	return 0;
}

int ibv_destroy_ah(struct ibv_ah *handle)
{
	unsigned *count = &wire->hosts[wire_this_host].handles[((struct soft_ah *) handle)->host];

	wire_lock();
	(*count)--;
	/* A packet that is under way may still arrive, but its sender is told that it was flushed. */
	for (struct wire_packet *packet = wire->events.first; packet; packet = packet->next)
		if (packet->from->host == wire_this_host && (packet->handle == handle || (packet->handle == count && *count == 0)))
			packet->handle = NULL;
	wire_unlock();
	((struct soft_pd *) handle->pd)->users--;
	free(handle);
	return 0;
}
