/* ==== The software EFA device: rings in the provider's memory, with which it posts and polls without rdma-core. ==== */

#include "ring_layout.h"
#include <endian.h>
#include <sys/mman.h>

/* A completion ring never overflows, since it has room for more entries than the wire has for packets. */
enum { COMPLETION_ENTRIES = 1 << 15, LONGEST_BATCH = 16 };

struct soft_cq_ring {
	struct soft_cq_ring *next;
	struct soft_cq *cq;
	unsigned written;
	uint32_t doorbell;
	struct ring_completion entries[COMPLETION_ENTRIES];
};

/* A doorbell holds the low 16 bits of the number of entries that the provider has written. */
struct soft_qp_rings {
	struct soft_qp_rings *next;
	struct soft_qp *qp;
	_Atomic uint32_t send_doorbell, receive_doorbell;
	uint16_t sends_taken, receives_taken;
	struct ring_receive *receives;
	struct ring_send sends[];
};

static struct soft_cq_ring *cq_rings;
static struct soft_qp_rings *qp_rings;

static void take_send(struct soft_qp *qp, const struct ring_send *entry)
{
	struct wire_packet *request = wire_new_packet();
	size_t first = 0;

	request->operation = entry->flags & RING_OPERATION;
	request->from = qp->pair;
	request->request = entry->request;
	request->has_immediate = entry->flags & RING_SENDS_IMMEDIATE;
	request->immediate = htobe32(entry->immediate);
	request->to_host = (entry->handle + SOFT_EFA_HOSTS - 1) % SOFT_EFA_HOSTS;
	request->to_number = entry->to_number;
	request->qkey = entry->qkey;
	/* An entry has only the handle's number, which all handles for one host share. */
	request->handle = &wire->hosts[wire_this_host].handles[request->to_host];
	if (request->operation != WIRE_SEND) {
		request->remote = (struct wire_span){.address = entry->segments[0].address, .key = entry->segments[0].key};
		first = 1;
	}
	if (entry->flags & RING_INLINE)
		soft_add_bytes(request, entry->bytes, entry->count);
	else
		for (const struct ring_segment *it = entry->segments + first; it < entry->segments + first + entry->count; it++)
			soft_add_segment(request, &(struct ibv_sge){it->address, it->length, it->key & RING_KEY});
	wire_submit(request);
}

static void take_receive(struct soft_qp_rings *rings)
{
	struct ibv_sge segments[SOFT_RECEIVE_SEGMENTS];
	struct ibv_recv_wr request = {.sg_list = segments};
	const struct ring_receive *entry;

	do {
		entry = &rings->receives[rings->receives_taken++ % rings->qp->receive_slots];
		segments[request.num_sge++] = (struct ibv_sge){entry->address, entry->length, entry->key_and_flags & RING_KEY};
	} while (!(entry->key_and_flags >> RING_LAST_SEGMENT_BIT) && request.num_sge < SOFT_RECEIVE_SEGMENTS);
	request.wr_id = entry->request;
	soft_add_buffer(rings->qp, &request);
}

/* Returns the flags of a receive's entry. */
static uint8_t describe_receive(struct ring_completion *entry, const struct wire_packet *packet)
{
	struct soft_qp *qp = soft_qp_table[packet->to->number];

	if (!packet->unsolicited) {
		const struct soft_receive *receive = &qp->receives[qp->receives_polled++ % qp->receive_slots];

		entry->request = (uint16_t) receive->wr_id;
		entry->status = soft_fill_buffer(receive, packet);
	}
	entry->qp_number = (uint16_t) packet->to->number;
	entry->length = (uint16_t) packet->length;
	entry->source_handle = packet->source_handle;
	entry->source_number = (uint16_t) packet->from->number;
	entry->immediate = be32toh(packet->immediate);
	if (packet->operation == WIRE_WRITE)
		entry->length_of_write_high = (uint16_t) (packet->length >> 16);
	else
		memcpy(entry->source_gid, soft_gid_of(packet->from->host).raw, sizeof entry->source_gid);
	return RING_OF_RECEIVE | (packet->has_immediate ? RING_HAS_IMMEDIATE : 0) | (packet->unsolicited ? RING_UNSOLICITED : 0);
}

static void write_completion(struct soft_cq_ring *ring, struct wire_packet *packet)
{
	struct ring_completion *entry = &ring->entries[ring->written % COMPLETION_ENTRIES];
	uint8_t phase = ring->written++ / COMPLETION_ENTRIES % 2 ? 0 : RING_PHASE, flags;

	entry->request = (uint16_t) packet->request;
	entry->status = packet->status;
	entry->qp_number = (uint16_t) packet->from->number;
	flags = packet->to ? describe_receive(entry, packet) : RING_OF_SEND;
	entry->flags = (uint8_t) (flags | packet->operation << RING_OPERATION_SHIFT | phase);
	wire_free_packet(packet);
	/* The provider may overwrite its request for a notification before the device looks, so the queue is always armed. */
	if (ring->cq->verbs.channel && soft_unread_notifications(ring->cq) == 0)
		wire_notify(ring->cq->queue);
}

static void serve_rings(void)
{
	for (struct soft_qp_rings *rings = qp_rings; rings; rings = rings->next) {
		while (rings->receives_taken != (uint16_t) rings->receive_doorbell)
			take_receive(rings);
		while (rings->sends_taken != (uint16_t) rings->send_doorbell)
			take_send(rings->qp, &rings->sends[rings->sends_taken++ % rings->qp->send_slots]);
	}
	for (struct soft_cq_ring *ring = cq_rings; ring; ring = ring->next)
		while (ring->cq->queue->entries.first)
			write_completion(ring, wire_take_first(&ring->cq->queue->entries));
}

/* As in rdma-core, rings are mappings, and so a use of one that has gone is a fault. */
static void *map_ring(size_t size)
{
	void *ring = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (ring == MAP_FAILED)
		wire_give_up("mmap", strerror(errno));
	return ring;
}

static void describe_ring(void *result, size_t room, struct ring_description ring)
{
	soft_answer(result, room, &ring, offsetof(struct ring_description, longest_batch) + sizeof ring.longest_batch);
}

int efadv_query_cq(struct ibv_cq *verbs, struct efadv_cq_attr *result, uint32_t size)
{
	struct soft_cq *cq = (struct soft_cq *) verbs;
	struct soft_cq_ring *ring;

	if (!wire->settings.direct_data_path || wire_this_host != SOFT_EFA_APPLICATION)
		return EOPNOTSUPP;
	ring = cq->ring = map_ring(sizeof *ring);
	ring->cq = cq;
	wire_lock();
	ring->next = cq_rings;
	cq_rings = ring;
	wire_serve_rings = serve_rings;
	wire_unlock();
	describe_ring(result, size,
		      (struct ring_description){0, ring->entries, sizeof *ring->entries, COMPLETION_ENTRIES, &ring->doorbell, 0});
	return 0;
}

void soft_free_cq_ring(struct soft_cq *cq)
{
	struct soft_cq_ring **place = &cq_rings;

	if (!cq->ring)
		return;
	while (*place != cq->ring)
		place = &(*place)->next;
	*place = cq->ring->next;
	munmap(cq->ring, sizeof *cq->ring);
}

static size_t size_of_rings(const struct soft_qp *qp)
{
	return sizeof *qp->rings + qp->send_slots * sizeof(struct ring_send) + qp->receive_slots * sizeof(struct ring_receive);
}

int efadv_query_qp_wqs(struct ibv_qp *verbs, struct efadv_wq_attr *sends, struct efadv_wq_attr *receives, uint32_t size)
{
	struct soft_qp *qp = (struct soft_qp *) verbs;
	struct soft_qp_rings *rings;

	if (soft_fault_strikes(SOFT_EFA_RING_QUERY_FAILS))
		return EINVAL;
	rings = qp->rings = map_ring(size_of_rings(qp));
	rings->qp = qp;
	rings->receives = (struct ring_receive *) (rings->sends + qp->send_slots);
	wire_lock();
	rings->next = qp_rings;
	qp_rings = rings;
	wire_unlock();
	describe_ring(sends, size, (struct ring_description){0, rings->sends, sizeof *rings->sends, qp->send_slots,
							     &rings->send_doorbell, LONGEST_BATCH});
	describe_ring(receives, size, (struct ring_description){0, rings->receives, sizeof *rings->receives, qp->receive_slots,
								&rings->receive_doorbell, qp->receive_slots});
	return 0;
}

void soft_free_qp_rings(struct soft_qp *qp)
{
	struct soft_qp_rings **place = &qp_rings;

	if (!qp->rings)
		return;
	while (*place != qp->rings)
		place = &(*place)->next;
	*place = qp->rings->next;
	munmap(qp->rings, size_of_rings(qp));
}
