/* ==== The software EFA device: posting sends, reads, writes and receive buffers. ==== */

#include "verbs_objects.h"

static void wr_start(struct ibv_qp_ex *verbs)
{
	struct soft_qp *qp = (struct soft_qp *) verbs;

	pthread_spin_lock(&qp->send_lock);
	qp->batch = (struct wire_list){0};
	qp->batch_error = 0;
}

static void begin_request(struct soft_qp *qp, enum wire_operation operation)
{
	struct wire_packet *packet;

	if (qp->verbs.qp_base.state != IBV_QPS_RTS)
		qp->batch_error = EINVAL;
	if (qp->batch_error)
		return;
	wire_lock();
	if (qp->free_send_count == 0) {
		qp->batch_error = ENOMEM;
	} else {
		packet = wire_new_packet();
		packet->operation = operation;
		packet->from = qp->pair;
		packet->request = qp->free_sends[--qp->free_send_count];
		qp->send_wr_ids[packet->request] = qp->verbs.wr_id;
		wire_append(&qp->batch, packet);
	}
	wire_unlock();
}

/* The request that is being built, or NULL if the batch has failed. */
static struct wire_packet *open_request(struct ibv_qp_ex *verbs)
{
	struct soft_qp *qp = (struct soft_qp *) verbs;

	return qp->batch_error ? NULL : qp->batch.last;
}

static void wr_send(struct ibv_qp_ex *verbs)
{
	begin_request((struct soft_qp *) verbs, WIRE_SEND);
}

static void set_immediate(struct ibv_qp_ex *verbs, __be32 immediate)
{
	struct wire_packet *packet = open_request(verbs);

	if (packet) {
		packet->has_immediate = true;
		packet->immediate = immediate;
	}
}

static void wr_send_imm(struct ibv_qp_ex *verbs, __be32 immediate)
{
	wr_send(verbs);
	set_immediate(verbs, immediate);
}

static void begin_rdma(struct ibv_qp_ex *verbs, enum wire_operation operation, uint32_t key, uint64_t address)
{
	struct wire_packet *packet;

	begin_request((struct soft_qp *) verbs, operation);
	if ((packet = open_request(verbs)))
		packet->remote = (struct wire_span){.address = address, .key = key};
}

static void wr_rdma_read(struct ibv_qp_ex *verbs, uint32_t key, uint64_t address)
{
	begin_rdma(verbs, WIRE_READ, key, address);
}

static void wr_rdma_write(struct ibv_qp_ex *verbs, uint32_t key, uint64_t address)
{
	begin_rdma(verbs, WIRE_WRITE, key, address);
}

static void wr_rdma_write_imm(struct ibv_qp_ex *verbs, uint32_t key, uint64_t address, __be32 immediate)
{
	wr_rdma_write(verbs, key, address);
	set_immediate(verbs, immediate);
}

static void wr_set_ud_addr(struct ibv_qp_ex *verbs, struct ibv_ah *handle, uint32_t qp_number, uint32_t qkey)
{
	struct wire_packet *packet = open_request(verbs);

	if (packet) {
		packet->handle = handle;
		packet->to_host = ((struct soft_ah *) handle)->host;
		packet->to_number = qp_number;
		packet->qkey = qkey;
	}
}

/* Hardware may read the bytes at any time before the ack. This device reads them at once. */
void soft_add_bytes(struct wire_packet *packet, const void *bytes, size_t length)
{
	if (packet->length + length > WIRE_MTU)
		packet->status = WIRE_TOO_LONG;
	if (packet->status != WIRE_OK || length == 0)
		return;
	memcpy(packet->bytes + packet->length, bytes, length);
	packet->length += length;
}

/* The bytes of a read or a write stay where they are until it is delivered. */
void soft_add_segment(struct wire_packet *packet, const struct ibv_sge *segment)
{
	if (!soft_is_registered(segment))
		packet->status = WIRE_INVALID_KEY;
	if (packet->operation == WIRE_SEND) {
		soft_add_bytes(packet, (const void *) (uintptr_t) segment->addr, segment->length);
	} else {
		packet->local = (struct wire_span){segment->addr, segment->length, segment->lkey};
		packet->length = packet->remote.length = segment->length;
	}
}

static void wr_set_sge_list(struct ibv_qp_ex *verbs, size_t count, const struct ibv_sge *segments)
{
	struct wire_packet *packet = open_request(verbs);

	if (packet && (packet->operation == WIRE_SEND ? count > SOFT_SEND_SEGMENTS : count != 1))
		((struct soft_qp *) verbs)->batch_error = EINVAL;
	wire_lock();
	for (size_t i = 0; i < count && (packet = open_request(verbs)); i++)
		soft_add_segment(packet, &segments[i]);
	wire_unlock();
}

static void wr_set_inline_data_list(struct ibv_qp_ex *verbs, size_t count, const struct ibv_data_buf *buffers)
{
	struct wire_packet *packet;

	for (size_t i = 0; i < count && (packet = open_request(verbs)); i++) {
		if (packet->length + buffers[i].length > SOFT_INLINE_BYTES)
			((struct soft_qp *) verbs)->batch_error = EINVAL;
		else
			soft_add_bytes(packet, buffers[i].addr, buffers[i].length);
	}
}

/* A batch is sent whole or not at all. */
static int wr_complete(struct ibv_qp_ex *verbs)
{
	struct soft_qp *qp = (struct soft_qp *) verbs;
	struct wire_packet *packet;
	int error = qp->batch_error;

	wire_lock();
	while ((packet = wire_take_first(&qp->batch))) {
		if (error) {
			qp->free_sends[qp->free_send_count++] = packet->request;
			wire_free_packet(packet);
		} else {
			wire_submit(packet);
		}
	}
	wire_note_activity(wire_this_host);
	wire_unlock();
	pthread_spin_unlock(&qp->send_lock);
	return error;
}

void soft_offer_sends(struct ibv_qp_ex *qp)
{
	qp->wr_start = wr_start;
	qp->wr_send = wr_send;
	qp->wr_send_imm = wr_send_imm;
	qp->wr_rdma_read = wr_rdma_read;
	qp->wr_rdma_write = wr_rdma_write;
	qp->wr_rdma_write_imm = wr_rdma_write_imm;
	qp->wr_set_ud_addr = wr_set_ud_addr;
	qp->wr_set_sge_list = wr_set_sge_list;
	qp->wr_set_inline_data_list = wr_set_inline_data_list;
	qp->wr_complete = wr_complete;
}

int soft_add_buffer(struct soft_qp *qp, const struct ibv_recv_wr *request)
{
	struct wire_pair *pair = qp->pair;
	struct soft_receive *receive = &qp->receives[pair->buffers_posted % qp->receive_slots];

	if (qp->verbs.qp_base.state == IBV_QPS_RESET || request->num_sge > SOFT_RECEIVE_SEGMENTS)
		return EINVAL;
	if (pair->buffers_posted - qp->receives_polled == qp->receive_slots)
		return ENOMEM;
	receive->wr_id = request->wr_id;
	receive->segment_count = request->num_sge;
	memcpy(receive->segments, request->sg_list, (size_t) request->num_sge * sizeof *request->sg_list);
	pair->buffers_posted++;
	if (pair->refused.first)
		wire_launch(wire_take_first(&pair->refused));
	return 0;
}

int soft_post_receive(struct ibv_qp *verbs, struct ibv_recv_wr *request, struct ibv_recv_wr **refused)
{
	int error = 0;

	wire_lock();
	while (request && !(error = soft_add_buffer((struct soft_qp *) verbs, request)))
		request = request->next;
	wire_note_activity(wire_this_host);
	wire_unlock();
	if (error)
		*refused = request;
	return error;
}
