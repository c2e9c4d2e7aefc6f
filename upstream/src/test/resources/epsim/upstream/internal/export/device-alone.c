/* Drives the device alone: what becomes of a completion whose queue pair is destroyed, how a channel is told, and RDMA. */

#include "soft_efa.h"
#include <infiniband/efadv.h>
#include <poll.h>
#include <stdio.h>

static struct ibv_pd *pd;
static struct ibv_cq_ex *cq;

static struct ibv_qp *open_qp(void)
{
	struct ibv_qp_init_attr_ex wanted = {
		.pd = pd, .send_cq = ibv_cq_ex_to_cq(cq), .recv_cq = ibv_cq_ex_to_cq(cq), .cap = {.max_send_wr = 1}};
	struct ibv_qp *qp = efadv_create_qp_ex(pd->context, &wanted, NULL, 0);

	ibv_modify_qp(qp, &(struct ibv_qp_attr){.qp_state = IBV_QPS_RTS}, IBV_QP_STATE);
	return qp;
}

static int send_to_nobody(struct ibv_qp *verbs, struct ibv_ah *handle)
{
	struct ibv_qp_ex *qp = ibv_qp_to_qp_ex(verbs);

	ibv_wr_start(qp);
	qp->wr_id = 42;
	ibv_wr_send(qp);
	ibv_wr_set_inline_data_list(qp, 1, &(struct ibv_data_buf){"\x09", 1});
	ibv_wr_set_ud_addr(qp, handle, 0, 0);
	return ibv_wr_complete(qp);
}

static void let_it_happen(void)
{
	struct soft_efa_event event;

	if (soft_efa_pending(&event, 1) == 1)
		soft_efa_happen(event.id);
}

static void show_poll(const char *when)
{
	int result = ibv_start_poll(cq, &(struct ibv_poll_cq_attr){0});

	if (result) {
		printf("%s: %s\n", when, strerror(result));
		return;
	}
	printf("%s: request %d, code %u\n", when, (int) cq->wr_id, ibv_wc_read_vendor_err(cq));
	ibv_end_poll(cq);
}

static void show_channel(const char *when)
{
	struct ibv_cq *notified;
	void *context;
	bool ready = poll(&(struct pollfd){.fd = cq->channel->fd, .events = POLLIN}, 1, 0) == 1;

	if (ready && ibv_get_cq_event(cq->channel, &notified, &context) == 0)
		ibv_ack_cq_events(notified, 1);
	printf("%s: the channel is %s\n", when, ready ? "ready" : "quiet");
}

/* The host writes to its own memory, through a queue pair of number 0. */
static void write_with_key(const char *when, struct ibv_qp *verbs, struct ibv_mr *source, char *target, uint32_t key)
{
	struct ibv_ah *self = ibv_create_ah(pd, &(struct ibv_ah_attr){.grh.dgid.raw = {0xfe, 0x80, [15] = 1}});
	struct ibv_qp_ex *qp = ibv_qp_to_qp_ex(verbs);

	*target = '-';
	ibv_wr_start(qp);
	qp->wr_id = 43;
	ibv_wr_rdma_write(qp, key, (uintptr_t) target);
	ibv_wr_set_sge_list(qp, 1, &(struct ibv_sge){(uintptr_t) source->addr, 1, source->lkey});
	ibv_wr_set_ud_addr(qp, self, 0, 0);
	ibv_wr_complete(qp);
	let_it_happen();
	let_it_happen();
	printf("%c ", *target);
	show_poll(when);
	ibv_destroy_ah(self);
}

static void show_rdma(struct ibv_qp *qp)
{
	char bytes[] = "w--";
	struct ibv_mr *source = ibv_reg_mr(pd, bytes, 1, 0);
	struct ibv_mr *writable = ibv_reg_mr(pd, bytes + 1, 1, IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE);
	struct ibv_mr *readable = ibv_reg_mr(pd, bytes + 1, 1, IBV_ACCESS_REMOTE_READ);
	uint32_t key = writable->rkey;

	write_with_key("written", qp, source, bytes + 1, key);
	write_with_key("past the region", qp, source, bytes + 2, key);
	write_with_key("not writable", qp, source, bytes + 1, readable->rkey);
	ibv_dereg_mr(writable);
	write_with_key("region closed", qp, source, bytes + 1, key);
	ibv_dereg_mr(readable);
	ibv_dereg_mr(source);
}

int main(void)
{
	struct ibv_comp_channel *channel;
	struct ibv_ah *handle;
	struct ibv_qp *qp;

	soft_efa_create((struct soft_efa_settings){.reuse_qp_numbers = true});
	soft_efa_plug_in(SOFT_EFA_APPLICATION, "app");
	soft_efa_remove_sysfs();
	pd = ibv_alloc_pd(ibv_open_device(ibv_get_device_list(NULL)[0]));
	channel = ibv_create_comp_channel(pd->context);
	cq = ibv_create_cq_ex(pd->context, &(struct ibv_cq_init_attr_ex){.channel = channel});
	handle = ibv_create_ah(pd, &(struct ibv_ah_attr){.grh.dgid.raw = {0xfe, 0x80, [15] = 2}});
	qp = open_qp();

	ibv_req_notify_cq(ibv_cq_ex_to_cq(cq), 0);
	send_to_nobody(qp, handle);
	printf("full queue: %s\n", strerror(send_to_nobody(qp, handle)));
	show_channel("in flight");
	show_poll("in flight");
	let_it_happen();
	show_channel("failed");
	show_poll("failed");

	send_to_nobody(qp, handle);
	ibv_destroy_qp(qp);
	let_it_happen();
	show_poll("destroyed in flight");

	send_to_nobody(qp = open_qp(), handle);
	let_it_happen();
	show_channel("not armed again");
	ibv_destroy_qp(qp);
	show_poll("destroyed afterwards");

	send_to_nobody(qp = open_qp(), handle);
	let_it_happen();
	ibv_destroy_qp(qp);
	qp = open_qp();
	show_poll("number reused");

	soft_efa_let_hosts_outlive_peers();
	send_to_nobody(qp, handle);
	let_it_happen();
	show_poll("the host answers");

	send_to_nobody(qp, handle);
	ibv_destroy_ah(handle);
	let_it_happen();
	show_poll("handle destroyed");

	show_rdma(qp);

	printf("CQ in use: %s\n", strerror(ibv_destroy_cq(ibv_cq_ex_to_cq(cq))));
	printf("PD in use: %s\n", strerror(ibv_dealloc_pd(pd)));
	printf("channel in use: %s\n", strerror(ibv_destroy_comp_channel(channel)));
	return ibv_destroy_qp(qp) || ibv_destroy_cq(ibv_cq_ex_to_cq(cq)) || ibv_destroy_comp_channel(channel) ||
	       ibv_dealloc_pd(pd);
}
