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

/* Takes a work request that is complete. One that the sender's own device refuses never reaches the wire. */
void wire_submit(struct wire_packet *request)
{
	if (request->status != WIRE_OK) {
		wire_complete_send(request, request->status);
		return;
	}
	wire_describe(request);
	wire_launch(request);
}

/* A channel is a file of its owner's process. Events happen in the application's, so only it can have one. */
void wire_notify(struct wire_queue *queue)
{
	queue->armed = false;
	queue->notifications++;
	syscall(SYS_write, queue->channel, &queue->cookie, sizeof queue->cookie);
}

static void add_completion(struct wire_queue *queue, int host, struct wire_packet *entry)
{
	wire_append(&queue->entries, entry);
	wire_note_activity(host);
	if (queue->armed)
		wire_notify(queue);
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

/* Turns the packet into its receiver's completion. */
static void complete_receive(struct wire_packet *packet, struct wire_pair *to)
{
	int sender = packet->from->host;

	packet->to = to;
	if (!packet->unsolicited)
		packet->buffer = to->buffers_filled++;
	packet->source_handle = wire->hosts[to->host].handles[sender] ? (uint16_t) (sender + 1) : WIRE_UNKNOWN_HANDLE;
	wire_note_delivery(packet);
	add_completion(to->receives, to->host, packet);
}

static bool needs_buffer(const struct wire_packet *packet, const struct wire_pair *to)
{
	return packet->operation == WIRE_SEND || (packet->has_immediate && !to->takes_unsolicited);
}

static uint64_t take_in(struct wire_packet *packet, struct wire_pair *to)
{
	bool tells_receiver = packet->operation == WIRE_SEND || packet->has_immediate;
	uint64_t ack;

	packet->unsolicited = !needs_buffer(packet, to);
	if (!packet->unsolicited && to->buffers_filled == to->buffers_posted) {
		wire_append(&to->refused, packet);
		return 0;
	}
	if (packet->operation != WIRE_SEND && !wire_copy(packet)) {
		wire_complete_send(packet, WIRE_UNRESPONSIVE);
		return 0;
	}
	ack = acknowledge(packet);
	if (tells_receiver)
		complete_receive(packet, to);
	else
		wire_free_packet(packet);
	return ack;
}

static enum wire_status refusal_of(const struct wire_packet *packet, const struct wire_pair *to)
{
	bool host_answers = packet->to_host == SOFT_EFA_APPLICATION || wire->hosts_outlive_peers;

	/* An address of a peer's earlier life is as dead as one of a peer that never came back. */
	if (!to || to->destroyed || to->qkey != packet->qkey)
		return host_answers ? WIRE_NO_SUCH_QUEUE_PAIR : WIRE_UNRESPONSIVE;
	/* The queue pairs of efa-direct try again for ever, so that no refusal shows. */
	if (packet->from->host == SOFT_EFA_APPLICATION && needs_buffer(packet, to) && !wire->settings.direct_fabric &&
	    wire_fault_strikes(SOFT_EFA_RECEIVER_NOT_READY))
		return WIRE_RECEIVER_NOT_READY;
	return packet->operation == WIRE_SEND ? WIRE_OK : wire_check_keys(packet, to);
}

static uint64_t deliver(struct wire_packet *packet)
{
	struct wire_pair *to = wire->hosts[packet->to_host].pairs[packet->to_number % WIRE_QUEUE_PAIRS];
	enum wire_status refusal;

	/* Destroying a queue pair cancels its requests. The death of a process ends those that need its memory. */
	if (packet->from->destroyed || (packet->operation != WIRE_SEND && !wire_is_running(packet->from))) {
		wire_free_packet(packet);
		return 0;
	}
	refusal = refusal_of(packet, to);
	if (refusal != WIRE_OK) {
		wire_complete_send(packet, refusal);
		return 0;
	}
	return take_in(packet, to);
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
