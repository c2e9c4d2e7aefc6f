/* ==== The software EFA device: the names that the model has for packets. Only this part reads their headers. ==== */

#include "wire.h"
#include <inttypes.h>

/* From the provider's efa_rdm_protocol.h: types of packet, and the offsets of fields. */
enum { TYPE_CTS = 3, TYPE_DATA = 4, TYPE_HANDSHAKE = 9, TYPE_EAGER = 64, TYPE_TAGGED_EAGER, TYPE_LONG = 68, TYPE_TAGGED_LONG };
enum { AT_MESSAGE_ID = 4, AT_LONG_SEND_ID = 16, AT_CTS_SEND_ID = 8, AT_CTS_RECEIVE_ID = 12, AT_DATA_ID = 4, AT_DATA_OFFSET = 16 };
enum { DATA_PER_PACKET = WIRE_MTU - 32, ADDRESS_QP_NUMBER = 16 };

/*
 * A long message between an endpoint of the application and a peer. A real peer knows it by a slot of its pool. The
 * model's peer counts the long messages that it has begun or been asked for, so names have that count instead.
 */
struct wire_transfer {
	struct wire_transfer *older;
	const struct wire_pair *peer;
	unsigned count;
	bool outbound, has_peer_id;
	uint32_t send_id, peer_id;
};

static uint32_t field_at(const struct wire_packet *packet, size_t offset)
{
	uint32_t value;

	memcpy(&value, packet->bytes + offset, sizeof value);
	return value;
}

static bool is_long_request(const struct wire_packet *packet)
{
	return packet->bytes[0] == TYPE_LONG || packet->bytes[0] == TYPE_TAGGED_LONG;
}

static struct wire_transfer *newest_with(struct wire_transfer *transfer, const struct wire_pair *peer)
{
	while (transfer && transfer->peer != peer)
		transfer = transfer->older;
	return transfer;
}

static void begin_transfer(struct wire_pair *local, const struct wire_pair *peer, bool outbound, uint32_t send_id)
{
	struct wire_transfer *transfer = wire_allocate(sizeof *transfer), *last = newest_with(local->transfers, peer);

	*transfer = (struct wire_transfer){
		.older = local->transfers, .peer = peer, .count = last ? last->count + 1 : 0,
		.outbound = outbound, .has_peer_id = !outbound, .send_id = send_id, .peer_id = send_id};
	local->transfers = transfer;
}

void wire_note_delivery(const struct wire_packet *packet)
{
	if (packet->from->host == SOFT_EFA_APPLICATION && is_long_request(packet))
		begin_transfer(packet->from, packet->to, true, field_at(packet, AT_LONG_SEND_ID));
}

/* Learns the peer's id of a transfer, from the request or the CTS that it sends. */
static void learn_peer_id(const struct wire_packet *packet, struct wire_pair *local)
{
	const struct wire_pair *peer = packet->from;

	if (is_long_request(packet))
		begin_transfer(local, peer, false, field_at(packet, AT_LONG_SEND_ID));
	if (packet->bytes[0] != TYPE_CTS)
		return;
	for (struct wire_transfer *it = newest_with(local->transfers, peer); it; it = newest_with(it->older, peer)) {
		if (it->outbound && it->send_id == field_at(packet, AT_CTS_SEND_ID)) {
			it->peer_id = field_at(packet, AT_CTS_RECEIVE_ID);
			it->has_peer_id = true;
			return;
		}
	}
}

/* The model's number for the receiver's operation that the packet names at this offset. */
static unsigned operation_at(const struct wire_packet *packet, const struct wire_pair *peer, size_t offset)
{
	uint32_t id = field_at(packet, offset);

	if (packet->to_host == SOFT_EFA_APPLICATION)
		return id;
	for (struct wire_transfer *it = newest_with(packet->from->transfers, peer); it; it = newest_with(it->older, peer))
		if (it->has_peer_id && it->peer_id == id && it->outbound == (packet->bytes[0] == TYPE_DATA))
			return it->count;
	return id;
}

/* The request's header is not as long as a data packet's, so a real offset is only near a multiple of the payload. */
static uint64_t model_offset(const struct wire_packet *packet)
{
	uint64_t offset;

	memcpy(&offset, packet->bytes + AT_DATA_OFFSET, sizeof offset);
	return (offset + DATA_PER_PACKET / 2) / DATA_PER_PACKET * wire->settings.packet_size;
}

static void name_contents(struct wire_packet *packet, const struct wire_pair *to)
{
	char *name = packet->contents;
	size_t size = sizeof packet->contents;

	switch (packet->bytes[0]) {
	case TYPE_HANDSHAKE:
		snprintf(name, size, "handshake");
		break;
	case TYPE_CTS:
		snprintf(name, size, "CTS for op %u", operation_at(packet, to, AT_CTS_SEND_ID));
		break;
	case TYPE_DATA:
		snprintf(name, size, "data %u+%" PRIu64, operation_at(packet, to, AT_DATA_ID), model_offset(packet));
		break;
	case TYPE_EAGER:
	case TYPE_TAGGED_EAGER:
	case TYPE_LONG:
	case TYPE_TAGGED_LONG:
		snprintf(name, size, "%s %u", is_long_request(packet) ? "request" : "message", field_at(packet, AT_MESSAGE_ID));
		break;
	default:
		snprintf(name, size, "packet of type %u", packet->bytes[0]);
	}
}

/* Names a packet as it is sent. The model knows a peer by one name, and the application's endpoints each by its own. */
void wire_describe(struct wire_packet *packet)
{
	struct wire_host *host = &wire->hosts[packet->to_host];
	struct wire_pair *to = host->latest_pairs[packet->to_number % WIRE_QUEUE_PAIRS];

	while (to && to->qkey != packet->qkey)
		to = to->same_number;
	memcpy(packet->receiver, to ? to->name : host->name, sizeof packet->receiver);
	if (to && to->host == SOFT_EFA_APPLICATION)
		learn_peer_id(packet, to);
	name_contents(packet, to);
}

struct soft_efa_event wire_event_of(const struct wire_packet *packet)
{
	bool ack = packet->kind == SOFT_EFA_ACK;
	struct soft_efa_event event = {.id = packet->id, .kind = packet->kind};

	event.from_host = ack ? packet->to_host : packet->from->host;
	event.to_host = ack ? packet->from->host : packet->to_host;
	snprintf(event.name, sizeof event.name, "%s -> %s: %s%s", ack ? packet->receiver : packet->from->name,
		 ack ? packet->from->name : packet->receiver, ack ? "ack of " : "", packet->contents);
	return event;
}

void soft_efa_name_endpoint(const void *address, const char *name)
{
	struct wire_pair *pair;
	uint16_t qp_number;

	memcpy(&qp_number, (const char *) address + ADDRESS_QP_NUMBER, sizeof qp_number);
	wire_lock();
	pair = wire->hosts[wire_this_host].pairs[qp_number % WIRE_QUEUE_PAIRS];
	if (pair)
		snprintf(pair->name, sizeof pair->name, "%s", name);
	wire_unlock();
}
