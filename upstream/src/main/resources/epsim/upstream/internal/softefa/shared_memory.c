/* ==== The software EFA device: the memory that all hosts share, and its lock. ==== */

#include "wire.h"
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/syscall.h>

/* Room for some 14,000 packets at once. Only the pages that are used take memory. */
enum { WIRE_BYTES = 128 * 1024 * 1024, WIRE_ALIGNMENT = 16, WIRE_CANNOT_RUN = 2 };

struct wire *wire;
int wire_this_host;
unsigned wire_this_life;
bool wire_is_plugged_in;
void (*wire_serve_rings)(void);

void wire_give_up(const char *what, const char *why)
{
	fprintf(stderr, "cannot run: the software EFA device: %s: %s\n", what, why);
	_exit(WIRE_CANNOT_RUN);
}

void soft_efa_create(struct soft_efa_settings settings)
{
	wire = mmap(NULL, WIRE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (wire == MAP_FAILED)
		wire_give_up("mmap", strerror(errno));
	wire_allocate(sizeof *wire);
	wire->settings = settings;
	for (int host = 0; host < SOFT_EFA_HOSTS; host++) {
		wire->hosts[host].doorbell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
		if (wire->hosts[host].doorbell < 0)
			wire_give_up("eventfd", strerror(errno));
	}
}

/* Hardware has no lock that a thread could be stopped at, so this one uses no function that a scheduler wraps. */
void wire_lock(void)
{
	while (!atomic_compare_exchange_weak(&wire->lock_holder, &(int){0}, wire_this_host + 1))
		syscall(SYS_sched_yield);
	/* A peer that is unplugged changes nothing more, so it can be killed at any moment. */
	if (wire_is_plugged_in && wire->hosts[wire_this_host].life != wire_this_life) {
		wire_unlock();
		for (;;)
			pause();
	}
	if (wire_serve_rings)
		wire_serve_rings();
}

void wire_unlock(void)
{
	if (wire_serve_rings)
		wire_serve_rings();
	wire->lock_holder = 0;
}

/* The block is zeroed, and is never given back. */
void *wire_allocate(size_t size)
{
	void *block = (char *) wire + wire->allocated;

	wire->allocated += (size + WIRE_ALIGNMENT - 1) / WIRE_ALIGNMENT * WIRE_ALIGNMENT;
	if (wire->allocated > WIRE_BYTES)
		wire_give_up("its memory is full", "have fewer packets in flight, or open fewer endpoints");
	return block;
}

struct wire_packet *wire_new_packet(void)
{
	struct wire_packet *packet = wire_take_first(&wire->spare);

	return packet ? memset(packet, 0, offsetof(struct wire_packet, bytes)) : wire_allocate(sizeof *packet);
}

void wire_free_packet(struct wire_packet *packet)
{
	wire_append(&wire->spare, packet);
}

void wire_append(struct wire_list *list, struct wire_packet *packet)
{
	packet->next = NULL;
	*(list->last ? &list->last->next : &list->first) = packet;
	list->last = packet;
}

void wire_remove(struct wire_list *list, struct wire_packet *packet)
{
	struct wire_packet **place = &list->first, *before = NULL;

	for (; *place != packet; place = &before->next)
		before = *place;
	*place = packet->next;
	if (list->last == packet)
		list->last = before;
}

struct wire_packet *wire_take_first(struct wire_list *list)
{
	struct wire_packet *packet = list->first;

	if (packet)
		wire_remove(list, packet);
	return packet;
}
