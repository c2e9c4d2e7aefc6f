/* ==== The software EFA device: finding, opening and querying it. ==== */

#include "verbs_objects.h"

enum { AMAZON = 0x1d0f, FIRST_GENERATION = 0xefa0, THIRD_GENERATION = 0xefa2, LONGEST_RDMA = 1 << 30 };

/* Older headers lack these two of EFADV_DEVICE_ATTR_CAPS. */
enum { CAN_WRITE = 1 << 3, CAN_TAKE_UNSOLICITED_WRITES = 1 << 4 };

/* The caller's struct is longer or shorter than ours if it was built with other headers. */
void soft_answer(void *result, size_t room, const void *answer, size_t size)
{
	memcpy(memset(result, 0, room), answer, room < size ? room : size);
}

bool soft_fault_strikes(enum soft_efa_fault fault)
{
	bool strikes;

	wire_lock();
	strikes = wire_fault_strikes(fault);
	wire_unlock();
	return strikes;
}

union ibv_gid soft_gid_of(int host)
{
	return (union ibv_gid){.raw = {0xfe, 0x80, [15] = (uint8_t) (host + 1)}};
}

struct ibv_device **(ibv_get_device_list)(int *count)
{
	static struct ibv_device device = {.name = "softefa"};
	struct ibv_device **list = calloc(2, sizeof *list);

	if (!wire_is_plugged_in)
		wire_give_up("libfabric has started", "call soft_efa_plug_in before that");
	if (!list)
		return NULL;
	if (!memccpy(device.ibdev_path, wire_sysfs_device(), 0, sizeof device.ibdev_path))
		wire_give_up(wire_sysfs_device(), "set TMPDIR to a shorter path");
	list[0] = &device;
	if (count)
		*count = 1;
	return list;
}

void ibv_free_device_list(struct ibv_device **list)
{
	free(list);
}

const char *ibv_get_device_name(struct ibv_device *device)
{
	return device->name;
}

static int query_port(SOFT_UNUSED struct ibv_context *context, SOFT_UNUSED uint8_t port, struct ibv_port_attr *result,
		      size_t size)
{
	struct ibv_port_attr attributes = {
		.state = IBV_PORT_ACTIVE, .max_mtu = IBV_MTU_4096, .active_mtu = IBV_MTU_4096, .max_msg_sz = WIRE_MTU,
		.gid_tbl_len = 1, .pkey_tbl_len = 1, .active_width = 2, .active_speed = 32};

	soft_answer(result, size, &attributes, sizeof attributes);
	return 0;
}

/* verbs.h makes many calls inline, through these pointers. */
struct ibv_context *ibv_open_device(struct ibv_device *device)
{
	struct verbs_context *verbs = malloc(sizeof *verbs);

	if (!verbs)
		return NULL;
	*verbs = (struct verbs_context){
		.sz = sizeof *verbs, .query_port = query_port, .create_cq_ex = soft_create_cq, .create_qp_ex = soft_create_qp,
		.context = {.device = device, .abi_compat = __VERBS_ABI_IS_EXTENDED, .cmd_fd = -1, .async_fd = -1,
			    .num_comp_vectors = 2, /* With fewer, the provider takes it to have no interrupts. */
			    .ops = {.post_recv = soft_post_receive, .req_notify_cq = soft_request_notification}}};
	return &verbs->context;
}

int ibv_close_device(struct ibv_context *context)
{
	free(SOFT_CONTAINER(context, struct verbs_context, context));
	return 0;
}

int ibv_query_device(SOFT_UNUSED struct ibv_context *context, struct ibv_device_attr *result)
{
	*result = (struct ibv_device_attr){
		.fw_ver = "0.0.0.0", .vendor_id = AMAZON, .phys_port_cnt = 1,
		.vendor_part_id = wire->settings.rdma ? THIRD_GENERATION : FIRST_GENERATION,
		.max_qp = WIRE_QUEUE_PAIRS, .max_qp_wr = 4096, .max_sge = SOFT_SEND_SEGMENTS, .max_cq = 2 * WIRE_QUEUE_PAIRS,
		.max_cqe = 1 << 20, .max_mr = 1 << 18, .max_mr_size = 1ULL << 36, .max_pd = 256, .max_ah = 1024};
	return 0;
}

unsigned soft_power_of_two_from(unsigned least)
{
	unsigned power = 1;

	while (power < least)
		power *= 2;
	return power;
}

/* The provider divides the receive queue by its segments, and rounds both queues down to a power of two. */
int efadv_query_device(SOFT_UNUSED struct ibv_context *context, struct efadv_device_attr *result, uint32_t size)
{
	bool is_peer = wire_this_host != SOFT_EFA_APPLICATION;
	/* The RDM provider keeps to its own limit, which need not be a power of two. */
	unsigned sends = wire->settings.direct_fabric ? wire->settings.transmit_queue
						      : soft_power_of_two_from(wire->settings.transmit_queue);
	struct efadv_device_attr attributes = {
		.max_sq_wr = is_peer ? WIRE_PEER_QUEUE : sends,
		.max_rq_wr = SOFT_RECEIVE_SEGMENTS * (is_peer ? WIRE_PEER_QUEUE : wire->settings.receive_queue),
		.max_sq_sge = SOFT_SEND_SEGMENTS, .max_rq_sge = SOFT_RECEIVE_SEGMENTS, .inline_buf_size = SOFT_INLINE_BYTES,
		.device_caps = EFADV_DEVICE_ATTR_CAPS_RNR_RETRY | EFADV_DEVICE_ATTR_CAPS_CQ_WITH_SGID};

	if (wire->settings.rdma) {
		attributes.device_caps |= EFADV_DEVICE_ATTR_CAPS_RDMA_READ | CAN_WRITE;
		attributes.device_caps |= wire->settings.unsolicited_writes ? CAN_TAKE_UNSOLICITED_WRITES : 0;
		attributes.max_rdma_size = LONGEST_RDMA;
	}
	soft_answer(result, size, &attributes, sizeof attributes);
	return 0;
}

int ibv_query_gid(SOFT_UNUSED struct ibv_context *context, SOFT_UNUSED uint8_t port, SOFT_UNUSED int index,
		  union ibv_gid *gid)
{
	*gid = soft_gid_of(wire_this_host);
	return 0;
}

enum ibv_fork_status ibv_is_fork_initialized(void)
{
	return IBV_FORK_UNNEEDED;
}

int ibv_fork_init(void)
{
	return 0;
}
