/* ==== The software EFA device: events that happen by themselves. ==== */

#include "wire.h"
#include <pthread.h>
#include <time.h>

/* Long enough for an ack to miss the poll that sent its packet, which is what a close has to wait for. */
enum { LONGEST_DELAY_US = 400, IDLE_WAIT_US = 100000 };

/* A doorbell of a ring is a plain store to memory, which wakes nobody. */
enum { RING_WAIT_US = 200 };

static unsigned delay_seed;

static uint64_t now_us(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t) now.tv_sec * 1000000 + (uint64_t) now.tv_nsec / 1000;
}

/* Gives each new event its time, and returns the one that is due first. Equal delays keep the events in order. */
static struct wire_packet *earliest_event(uint64_t now)
{
	struct wire_packet *earliest = wire->events.first;

	for (struct wire_packet *event = earliest; event; event = event->next) {
		if (!event->due)
			event->due = now + (wire->settings.reorder_replies ? (unsigned) rand_r(&delay_seed) % LONGEST_DELAY_US
									   : LONGEST_DELAY_US / 2);
		if (event->due < earliest->due)
			earliest = event;
	}
	return earliest;
}

static void *run_wire(void *unused)
{
	long idle_us = wire->settings.direct_data_path ? RING_WAIT_US : IDLE_WAIT_US;

	for (;;) {
		uint64_t now = now_us();
		struct wire_packet *event;
		long wait_us;

		wire_lock();
		event = earliest_event(now);
		wait_us = !event ? idle_us : event->due > now ? (long) (event->due - now) : 0;
		if (wait_us == 0)
			wire_happen(event);
		wire_unlock();
		if (wait_us > 0)
			wire_wait_for_ring(wait_us);
	}
	return unused;
}

void soft_efa_run_freely(unsigned seed)
{
	pthread_t thread;
	int error;

	delay_seed = seed;
	error = pthread_create(&thread, NULL, run_wire, NULL);
	if (error)
		wire_give_up("pthread_create", strerror(error));
	pthread_detach(thread);
}
