/* ==== The software EFA device: what happens to a packet. Each function here is called with the wire locked. ==== */

#include "wire.h"
#include <sys/syscall.h>

void (*soft_efa_observer)(const struct soft_efa_event *event);

bool wire_is_running(const struct wire_pair *pair)
{
	return !pair->destroyed && pair->life == wire->hosts[pair->host].life;
}

/* Makes the packet, or the ack, a pending event. */
void wire_launch(struct wire_packet *packet)
{
	packet->id = ++wire->last_id;
	packet->due = 0;
	wire_append(&wire->events, packet);
	wire_ring(SOFT_EFA_APPLICATION);
}

static void add_completion(struct wire_queue *queue, int host, struct wire_packet *entry)
{
	wire_append(&queue->entries, entry);
	wire_note_activity(host);
	/* A channel is a file of its owner's process. Events happen in the application's, so only it can have one. */
	if (queue->armed) {
		queue->armed = false;
		queue->notifications++;
		syscall(SYS_write, queue->channel, &(uint64_t){1}, sizeof(uint64_t));
	}
}

/* Turns the packet into its sender's completion. */
void wire_complete_send(struct wire_packet *packet, enum wire_status status)
{
	if (!wire_is_running(packet->from)) {
		wire_free_packet(packet);
		return;
	}
	packet->to = NULL;
	packet->status = packet->handle ? status : WIRE_FLUSHED;
	add_completion(packet->from->sends, packet->from->host, packet);
}

/* Returns the id of the ack's event, or 0 if it has none. */
static uint64_t acknowledge(const struct wire_packet *packet)
{
	struct wire_packet *ack = memcpy(wire_new_packet(), packet, offsetof(struct wire_packet, bytes));

	/* Nothing that the application can see depends on when a peer gets its ack. */
	if (packet->from->host != SOFT_EFA_APPLICATION) {
		wire_complete_send(ack, WIRE_OK);
		return 0;
	}
	ack->kind = SOFT_EFA_ACK;
	wire_launch(ack);
	return ack->id;
}

static uint64_t deliver_send(struct wire_packet *packet, struct wire_pair *to)
{
	int sender = packet->from->host;
	uint64_t ack;

	if (to->buffers_filled == to->buffers_posted) {
		wire_append(&to->refused, packet);
		return 0;
	}
	ack = acknowledge(packet);
	packet->to = to;
	packet->buffer = to->buffers_filled++;
	packet->source_handle = wire->hosts[to->host].handles[sender] ? (uint16_t) (sender + 1) : WIRE_UNKNOWN_HANDLE;
	wire_note_delivery(packet);
	add_completion(to->receives, to->host, packet);
	return ack;
}

static enum wire_status refusal_of(const struct wire_packet *packet, const struct wire_pair *to)
{
	bool host_answers = packet->to_host == SOFT_EFA_APPLICATION || wire->hosts_outlive_peers;

	/* An address of a peer's earlier life is as dead as one of a peer that never came back. */
	if (!to || to->destroyed || to->qkey != packet->qkey)
		return host_answers ? WIRE_NO_SUCH_QUEUE_PAIR : WIRE_UNRESPONSIVE;
	if (packet->from->host == SOFT_EFA_APPLICATION && wire_fault_strikes(SOFT_EFA_RECEIVER_NOT_READY))
		return WIRE_RECEIVER_NOT_READY;
	return WIRE_OK;
}

static uint64_t deliver(struct wire_packet *packet)
{
	struct wire_pair *to = wire->hosts[packet->to_host].pairs[packet->to_number % WIRE_QUEUE_PAIRS];
	enum wire_status refusal;

	/* Destroying a queue pair cancels its sends, but the death of a process does not call back what has left. */
	if (packet->from->destroyed) {
		wire_free_packet(packet);
		return 0;
	}
	refusal = refusal_of(packet, to);
	if (refusal != WIRE_OK) {
		wire_complete_send(packet, refusal);
		return 0;
	}
	switch (packet->operation) {
	case WIRE_SEND:
		return deliver_send(packet, to);
	}
	abort();
}

/* Returns the id of the ack that this has made pending, or 0. */
uint64_t wire_happen(struct wire_packet *event)
{
	wire_remove(&wire->events, event);
	if (soft_efa_observer) {
		struct soft_efa_event seen = wire_event_of(event);

		soft_efa_observer(&seen);
	}
	if (event->kind == SOFT_EFA_DELIVERY)
		return deliver(event);
	wire_complete_send(event, WIRE_OK);
	return 0;
}
