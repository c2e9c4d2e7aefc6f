/* ==== The software EFA device: events in the order that a scheduler asks for. ==== */

#include "wire.h"

void (*soft_efa_switch_point)(const char *place);
void (*soft_efa_empty_poll)(void);
bool (*soft_efa_allocation_fails)(void);
int (*soft_efa_condition_wait)(pthread_cond_t *condition, pthread_mutex_t *mutex) = pthread_cond_wait;

size_t soft_efa_pending(struct soft_efa_event *events, size_t most)
{
	size_t count = 0;

	wire_lock();
	for (struct wire_packet *packet = wire->events.first; packet; packet = packet->next, count++)
		if (count < most)
			events[count] = wire_event_of(packet);
	wire_unlock();
	return count;
}

bool soft_efa_happen(uint64_t id)
{
	struct wire_packet *event;

	wire_lock();
	for (event = wire->events.first; event && event->id != id; event = event->next)
		;
	if (event)
		wire_happen(event);
	wire_unlock();
	return event != NULL;
}

/* Numbers count only in the names of the two ends, which come before the colon. */
static bool is_alike(const char *one, const char *other)
{
	size_t ends = strcspn(one, ":");

	if (strncmp(one, other, ends) != 0)
		return false;
	for (one += ends, other += ends;; one++, other++) {
		one += strspn(one, "0123456789");
		other += strspn(other, "0123456789");
		if (*one != *other || !*one)
			return *one == *other;
	}
}

/* Failing an event of that very name, it is the oldest that differs only in numbers which the device has guessed. */
static struct wire_packet *event_named(const char *name)
{
	struct wire_packet *alike = NULL;

	for (struct wire_packet *event = wire->events.first; event; event = event->next) {
		struct soft_efa_event candidate = wire_event_of(event);

		if (strcmp(candidate.name, name) == 0)
			return event;
		if (!alike && event->numbers_are_guessed && is_alike(candidate.name, name))
			alike = event;
	}
	return alike;
}

/* The model's peer fetches a long message as its request is delivered. Returns whether there was a read to make. */
static bool let_peer_read(uint64_t ack)
{
	struct wire_packet *event;

	soft_efa_settle();
	wire_lock();
	for (event = wire->events.first; event && (event->id <= ack || event->operation != WIRE_READ); event = event->next)
		;
	if (event)
		wire_happen(event);
	wire_unlock();
	return event != NULL;
}

/*
 * Ids only grow, and an ack is the first thing that a delivery makes pending. So later packets are its replies. Returns
 * the first one after this id, up to the last, or 0. A peer's reads and writes are always events of their own.
 */
static uint64_t reply_after(uint64_t id, uint64_t last)
{
	uint64_t reply = 0;

	wire_lock();
	for (struct wire_packet *event = wire->events.first; event && !reply; event = event->next)
		if (event->id > id && event->id <= last && event->operation == WIRE_SEND)
			reply = event->id;
	wire_unlock();
	return reply;
}

static void finish_delivery(uint64_t ack)
{
	uint64_t last;

	soft_efa_settle();
	wire_lock();
	last = wire->last_id;
	wire_unlock();
	/* The model makes events of the ack and the replies only if they can overtake each other. */
	if (!reply_after(ack, last) || !wire->settings.reorder_replies)
		for (uint64_t id = ack; id; id = reply_after(id, last))
			soft_efa_happen(id);
}

bool soft_efa_follow(const char *name)
{
	struct wire_packet *event;
	uint64_t ack;
	bool fetches;

	soft_efa_settle();
	wire_lock();
	event = event_named(name);
	fetches = event && wire_asks_to_be_read(event);
	ack = event ? wire_happen(event) : 0;
	wire_unlock();
	while (ack && fetches && let_peer_read(ack))
		;
	if (ack)
		finish_delivery(ack);
	return event != NULL;
}
