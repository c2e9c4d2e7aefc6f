/* ==== The software EFA device: the names that the model has for packets. Only this part reads their headers. ==== */

#include "wire.h"
#include <inttypes.h>

/* The model's types of packet. Upstream has one more of each request for a tag, and for delivery-complete. */
enum packet_type {
	TYPE_OTHER, TYPE_CTS, TYPE_DATA, TYPE_READ_RESPONSE, TYPE_END_OF_READ, TYPE_HANDSHAKE, TYPE_RECEIPT, TYPE_NACK,
	TYPE_EAGER, TYPE_MEDIUM, TYPE_LONG, TYPE_LONG_READ, TYPE_EAGER_WRITE, TYPE_LONG_WRITE, TYPE_READ,
};

/* From the provider's efa_rdm_protocol.h: the type that a header's first byte stands for, and the offsets of fields. */
static const enum packet_type packet_types[256] = {
	[3] = TYPE_CTS, [4] = TYPE_DATA, [5] = TYPE_READ_RESPONSE, [7] = TYPE_END_OF_READ, [9] = TYPE_HANDSHAKE,
	[10] = TYPE_RECEIPT, [11] = TYPE_NACK, [64 ... 65] = TYPE_EAGER, [66 ... 67] = TYPE_MEDIUM, [68 ... 69] = TYPE_LONG,
	[70] = TYPE_EAGER_WRITE, [71] = TYPE_LONG_WRITE, [72 ... 73] = TYPE_READ, [128 ... 129] = TYPE_LONG_READ,
	[133 ... 134] = TYPE_EAGER, [135 ... 136] = TYPE_MEDIUM, [137 ... 138] = TYPE_LONG, [139] = TYPE_EAGER_WRITE,
	[140] = TYPE_LONG_WRITE,
};
enum { AT_MESSAGE_ID = 4, AT_LONG_SEND_ID = 16, AT_CTS_SEND_ID = 8, AT_CTS_RECEIVE_ID = 12, AT_DATA_ID = 4, AT_DATA_OFFSET = 16 };
enum { AT_WRITE_SEGMENTS = 4, AT_ANSWERED_ID = 4, AT_RESPONSE_ID = 8 };
enum { ADDRESS_QP_NUMBER = 16 };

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

static bool has_header(const struct wire_packet *packet)
{
	return packet->operation == WIRE_SEND && !wire->settings.direct_fabric;
}

static enum packet_type type_of(const struct wire_packet *packet)
{
	return has_header(packet) ? packet_types[packet->bytes[0]] : TYPE_OTHER;
}

/* Whether the model's peer gives the request a number, be it its own or the application's. */
static bool is_long_request(const struct wire_packet *packet)
{
	enum packet_type type = type_of(packet);

	return type == TYPE_LONG || type == TYPE_LONG_WRITE || type == TYPE_READ ||
	       (type == TYPE_LONG_READ && packet->from->host != SOFT_EFA_APPLICATION);
}

bool wire_asks_to_be_read(const struct wire_packet *packet)
{
	return packet->kind == SOFT_EFA_DELIVERY && type_of(packet) == TYPE_LONG_READ;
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
	if (type_of(packet) != TYPE_CTS)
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
static unsigned operation_at(struct wire_packet *packet, const struct wire_pair *peer, size_t offset)
{
	uint32_t id = field_at(packet, offset);

	if (packet->to_host == SOFT_EFA_APPLICATION)
		return id;
	for (struct wire_transfer *it = newest_with(packet->from->transfers, peer); it; it = newest_with(it->older, peer))
		if (it->has_peer_id && it->peer_id == id && it->outbound == (type_of(packet) == TYPE_DATA))
			return it->count;
	packet->numbers_are_guessed = true;
	return id;
}

/* The request's header is not as long as a data packet's, so a real offset is only near a multiple of the payload. */
static uint64_t model_offset(const struct wire_packet *packet)
{
	uint64_t offset;

	memcpy(&offset, packet->bytes + AT_DATA_OFFSET, sizeof offset);
	return (offset + WIRE_DATA_BYTES / 2) / WIRE_DATA_BYTES * wire->settings.packet_size;
}

/* The model names these by a size, which is scaled here, or by an id that the device does not follow. */
static void name_by_guess(struct wire_packet *packet, const char *words, size_t offset)
{
	snprintf(packet->contents, sizeof packet->contents, "%s %u", words, offset ? field_at(packet, offset) : 0);
	packet->numbers_are_guessed = true;
}

static void name_contents(struct wire_packet *packet, const struct wire_pair *to)
{
	char *name = packet->contents;
	size_t size = sizeof packet->contents;
	enum packet_type type = type_of(packet);
	uint32_t message = field_at(packet, AT_MESSAGE_ID);

	if (type == TYPE_HANDSHAKE)
		snprintf(name, size, "handshake");
	else if (type == TYPE_CTS)
		snprintf(name, size, "CTS for op %u", operation_at(packet, to, AT_CTS_SEND_ID));
	else if (type == TYPE_DATA)
		snprintf(name, size, "data %u+%" PRIu64, operation_at(packet, to, AT_DATA_ID), model_offset(packet));
	else if (type == TYPE_EAGER)
		snprintf(name, size, "message %u", message);
	else if (type == TYPE_MEDIUM)
		snprintf(name, size, "message %u+%" PRIu64, message, model_offset(packet));
	else if (type == TYPE_LONG || type == TYPE_LONG_READ)
		snprintf(name, size, "%srequest %u", type == TYPE_LONG ? "" : "read ", message);
	else if (type == TYPE_EAGER_WRITE && field_at(packet, AT_WRITE_SEGMENTS) == 0)
		snprintf(name, size, "handshake request");
	else if (type == TYPE_EAGER_WRITE || type == TYPE_LONG_WRITE || type == TYPE_READ)
		name_by_guess(packet, type == TYPE_READ ? "read of" : "write of", 0);
	else if (type == TYPE_READ_RESPONSE)
		name_by_guess(packet, "read response for op", AT_RESPONSE_ID);
	else if (type == TYPE_END_OF_READ || type == TYPE_NACK)
		name_by_guess(packet, type == TYPE_NACK ? "NACK for op" : "EOR for op", AT_ANSWERED_ID);
	else if (type == TYPE_RECEIPT)
		name_by_guess(packet, "receipt for op", AT_ANSWERED_ID);
	else
		snprintf(name, size, "packet of type %u", packet->bytes[0]);
}

/* The requests between an endpoint of the application and a peer are counted, in each direction apart. */
static void name_by_count(struct wire_packet *packet, struct wire_pair *to)
{
	static const char *const kinds[] = {[WIRE_SEND] = "message", [WIRE_READ] = "read", [WIRE_WRITE] = "write"};
	unsigned count = 0;

	if (packet->from->host == SOFT_EFA_APPLICATION)
		count = packet->from->sent_to[packet->to_host]++;
	else if (to)
		count = to->sent_by[packet->from->host]++;
	snprintf(packet->contents, sizeof packet->contents, "%s %u", kinds[packet->operation], count);
	/* A real peer's count also has the reads with which it fetches long messages. */
	packet->numbers_are_guessed = !wire->settings.direct_fabric;
}

/* Names a packet as it is sent. The model knows a peer by one name, and the application's endpoints each by its own. */
void wire_describe(struct wire_packet *packet)
{
	struct wire_host *host = &wire->hosts[packet->to_host];
	struct wire_pair *to = host->latest_pairs[packet->to_number % WIRE_QUEUE_PAIRS];

	while (to && to->qkey != packet->qkey)
		to = to->same_number;
	memcpy(packet->receiver, to ? to->name : host->name, sizeof packet->receiver);
	if (!has_header(packet)) {
		name_by_count(packet, to);
		return;
	}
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
