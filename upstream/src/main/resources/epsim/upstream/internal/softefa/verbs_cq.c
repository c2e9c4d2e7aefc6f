/* ==== The software EFA device: completion queues. ==== */

#include "verbs_objects.h"

static enum ibv_wc_status verbs_status_of(enum wire_status status)
{
	switch (status) {
	case WIRE_OK:
		return IBV_WC_SUCCESS;
	case WIRE_FLUSHED:
		return IBV_WC_WR_FLUSH_ERR;
	case WIRE_INVALID_KEY:
		return IBV_WC_LOC_PROT_ERR;
	case WIRE_TOO_LONG:
		return IBV_WC_LOC_LEN_ERR;
	case WIRE_BAD_REMOTE_ADDRESS:
		return IBV_WC_REM_ACCESS_ERR;
	case WIRE_NO_SUCH_QUEUE_PAIR:
		return IBV_WC_REM_INV_RD_REQ_ERR;
	case WIRE_RECEIVER_NOT_READY:
		return IBV_WC_RNR_RETRY_EXC_ERR;
	case WIRE_UNRESPONSIVE:
		return IBV_WC_RESP_TIMEOUT_ERR;
	}
	return IBV_WC_GENERAL_ERR;
}

/* Only the receiver's process can write to its buffer, so that is done as the completion is polled. */
enum wire_status soft_fill_buffer(const struct soft_receive *receive, const struct wire_packet *packet)
{
	size_t done = 0;

	if (packet->operation == WIRE_WRITE)
		return WIRE_OK;
	for (int i = 0; i < receive->segment_count && done < packet->length; i++) {
		const struct ibv_sge *segment = &receive->segments[i];
		size_t part = packet->length - done < segment->length ? packet->length - done : segment->length;

		if (!soft_is_registered(segment))
			return WIRE_INVALID_KEY;
		memcpy((void *) (uintptr_t) segment->addr, packet->bytes + done, part);
		done += part;
	}
	return done < packet->length ? WIRE_TOO_LONG : WIRE_OK;
}

static struct wire_pair *maker_of(const struct wire_packet *entry)
{
	return entry->to ? entry->to : entry->from;
}

/* An entry names its queue pair by number alone. If another has that number now, its requests are looked up instead. */
static int decode_entry(struct soft_cq *cq, struct wire_packet *entry)
{
	struct soft_qp *qp = soft_qp_table[maker_of(entry)->number];

	if (!qp)
		return EINVAL;
	cq->entry_qp = qp->pair == maker_of(entry) ? qp : NULL;
	if (entry->to && entry->unsolicited) {
		cq->verbs.wr_id = 0;
	} else if (entry->to) {
		struct soft_receive *receive = &qp->receives[entry->buffer % qp->receive_slots];

		cq->verbs.wr_id = receive->wr_id;
		wire_lock();
		if (cq->entry_qp)
			entry->status = soft_fill_buffer(receive, entry);
		wire_unlock();
	} else {
		cq->verbs.wr_id = qp->send_wr_ids[entry->request % qp->send_slots];
	}
	cq->verbs.status = verbs_status_of(entry->status);
	return 0;
}

/* Gives the slot of the entry's request back. Called with the wire locked. */
static void release_entry(struct soft_cq *cq)
{
	struct soft_qp *qp = cq->entry_qp;

	if (qp && cq->entry->to)
		qp->receives_polled += !cq->entry->unsolicited;
	else if (qp)
		qp->free_sends[qp->free_send_count++] = cq->entry->request;
	cq->entry_qp = NULL;
}

static int next_poll(struct ibv_cq_ex *verbs)
{
	struct soft_cq *cq = (struct soft_cq *) verbs;
	struct wire_packet *entry;

	wire_lock();
	release_entry(cq);
	entry = wire_take_first(&cq->queue->entries);
	if (entry) {
		/* The last entry stays readable until there is another. */
		if (cq->entry)
			wire_free_packet(cq->entry);
		cq->entry = entry;
		wire_note_activity(wire_this_host);
	}
	wire_unlock();
	return entry ? decode_entry(cq, entry) : ENOENT;
}

static int start_poll(struct ibv_cq_ex *verbs, SOFT_UNUSED struct ibv_poll_cq_attr *attributes)
{
	struct soft_cq *cq = (struct soft_cq *) verbs;
	int result;

	pthread_spin_lock(&cq->lock);
	result = next_poll(verbs);
	if (result)
		pthread_spin_unlock(&cq->lock);
	if (result == ENOENT && soft_efa_empty_poll)
		soft_efa_empty_poll();
	return result;
}

static void end_poll(struct ibv_cq_ex *verbs)
{
	struct soft_cq *cq = (struct soft_cq *) verbs;

	wire_lock();
	release_entry(cq);
	wire_unlock();
	pthread_spin_unlock(&cq->lock);
}

static const struct wire_packet *entry_of(struct ibv_cq_ex *cq)
{
	return ((struct soft_cq *) cq)->entry;
}

/* As in rdma-core, the end of a read looks like that of a send. */
static enum ibv_wc_opcode read_opcode(struct ibv_cq_ex *cq)
{
	if (entry_of(cq)->operation == WIRE_WRITE)
		return entry_of(cq)->to ? IBV_WC_RECV_RDMA_WITH_IMM : IBV_WC_RDMA_WRITE;
	return entry_of(cq)->to ? IBV_WC_RECV : IBV_WC_SEND;
}

static uint32_t read_vendor_err(struct ibv_cq_ex *cq) { return entry_of(cq)->status; }
static uint32_t read_byte_len(struct ibv_cq_ex *cq) { return entry_of(cq)->to ? (uint32_t) entry_of(cq)->length : 0; }
static __be32 read_imm_data(struct ibv_cq_ex *cq) { return entry_of(cq)->immediate; }
static uint32_t read_qp_num(struct ibv_cq_ex *cq) { return maker_of(entry_of(cq))->number; }
static uint32_t read_src_qp(struct ibv_cq_ex *cq) { return entry_of(cq)->from->number; }
static unsigned read_wc_flags(struct ibv_cq_ex *cq) { return entry_of(cq)->to && entry_of(cq)->has_immediate ? IBV_WC_WITH_IMM : 0; }
static uint32_t read_slid(struct ibv_cq_ex *cq) { return entry_of(cq)->source_handle; }

static bool is_unsolicited(struct soft_efa_cq *efa)
{
	const struct wire_packet *entry = SOFT_CONTAINER(efa, struct soft_cq, efa)->entry;

	return entry->to && entry->unsolicited;
}

static int read_sgid(struct soft_efa_cq *efa, union ibv_gid *gid)
{
	const struct wire_packet *entry = SOFT_CONTAINER(efa, struct soft_cq, efa)->entry;

	if (entry->source_handle != WIRE_UNKNOWN_HANDLE)
		return -ENOENT;
	*gid = soft_gid_of(entry->from->host);
	return 0;
}

struct ibv_cq_ex *soft_create_cq(struct ibv_context *context, struct ibv_cq_init_attr_ex *wanted)
{
	struct soft_cq *cq = calloc(1, sizeof *cq);

	if (!cq)
		return NULL;
	cq->verbs = (struct ibv_cq_ex){
		.context = context, .channel = wanted->channel, .cq_context = wanted->cq_context, .cqe = (int) wanted->cqe,
		.start_poll = start_poll, .next_poll = next_poll, .end_poll = end_poll, .read_opcode = read_opcode,
		.read_vendor_err = read_vendor_err, .read_byte_len = read_byte_len, .read_imm_data = read_imm_data,
		.read_qp_num = read_qp_num, .read_src_qp = read_src_qp, .read_wc_flags = read_wc_flags, .read_slid = read_slid};
	cq->efa = (struct soft_efa_cq){.read_sgid = read_sgid, .is_unsolicited = is_unsolicited};
	pthread_spin_init(&cq->lock, PTHREAD_PROCESS_PRIVATE);
	wire_lock();
	cq->queue = wire_allocate(sizeof *cq->queue);
	wire_unlock();
	if (wanted->channel)
		soft_join_channel(cq);
	return &cq->verbs;
}

struct ibv_cq_ex *efadv_create_cq(struct ibv_context *context, struct ibv_cq_init_attr_ex *wanted,
				  SOFT_UNUSED struct efadv_cq_init_attr *efa, SOFT_UNUSED uint32_t size)
{
	return soft_create_cq(context, wanted);
}

struct efadv_cq *efadv_cq_from_ibv_cq_ex(struct ibv_cq_ex *cq)
{
	return (struct efadv_cq *) &((struct soft_cq *) cq)->efa;
}

int ibv_destroy_cq(struct ibv_cq *verbs)
{
	struct soft_cq *cq = (struct soft_cq *) verbs;

	if (cq->users)
		return EBUSY;
	if (cq->verbs.channel)
		soft_leave_channel(cq);
	wire_lock();
	soft_free_cq_ring(cq);
	if (cq->entry)
		wire_free_packet(cq->entry);
	while (cq->queue->entries.first)
		wire_free_packet(wire_take_first(&cq->queue->entries));
	wire_unlock();
	pthread_spin_destroy(&cq->lock);
	free(cq);
	return 0;
}
