/* ==== The software EFA device: posting sends and receive buffers. ==== */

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

static void wr_send_imm(struct ibv_qp_ex *verbs, __be32 immediate)
{
	struct wire_packet *packet;

	wr_send(verbs);
	if ((packet = open_request(verbs))) {
		packet->has_immediate = true;
		packet->immediate = immediate;
	}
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
static void add_bytes(struct wire_packet *packet, const void *bytes, size_t length)
{
	if (packet->length + length > WIRE_MTU)
		packet->status = WIRE_TOO_LONG;
	if (packet->status != WIRE_OK || length == 0)
		return;
	memcpy(packet->bytes + packet->length, bytes, length);
	packet->length += length;
}

static void wr_set_sge_list(struct ibv_qp_ex *verbs, size_t count, const struct ibv_sge *segments)
{
	struct wire_packet *packet;

	if (count > SOFT_SEND_SEGMENTS)
		((struct soft_qp *) verbs)->batch_error = EINVAL;
	for (size_t i = 0; i < count && (packet = open_request(verbs)); i++) {
		wire_lock();
		if (!soft_is_registered(&segments[i]))
			packet->status = WIRE_INVALID_KEY;
		wire_unlock();
		add_bytes(packet, (const void *) (uintptr_t) segments[i].addr, segments[i].length);
	}
}

static void wr_set_inline_data_list(struct ibv_qp_ex *verbs, size_t count, const struct ibv_data_buf *buffers)
{
	struct wire_packet *packet;

	for (size_t i = 0; i < count && (packet = open_request(verbs)); i++) {
		if (packet->length + buffers[i].length > SOFT_INLINE_BYTES)
			((struct soft_qp *) verbs)->batch_error = EINVAL;
		else
			add_bytes(packet, buffers[i].addr, buffers[i].length);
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
		} else if (packet->status != WIRE_OK) {
			wire_complete_send(packet, packet->status);
		} else {
			wire_describe(packet);
			wire_launch(packet);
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
	qp->wr_set_ud_addr = wr_set_ud_addr;
	qp->wr_set_sge_list = wr_set_sge_list;
	qp->wr_set_inline_data_list = wr_set_inline_data_list;
	qp->wr_complete = wr_complete;
}

/* Called with the wire locked. */
static int add_buffer(struct soft_qp *qp, const struct ibv_recv_wr *request)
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
	while (request && !(error = add_buffer((struct soft_qp *) verbs, request)))
		request = request->next;
	wire_note_activity(wire_this_host);
	wire_unlock();
	if (error)
		*refused = request;
	return error;
}
