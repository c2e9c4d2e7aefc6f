/* ==== The software EFA device: what all hosts share. ==== */
#ifndef SOFT_EFA_WIRE_H
#define SOFT_EFA_WIRE_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include "soft_efa.h"

enum {
	WIRE_MTU = 8928,
	WIRE_DATA_BYTES = WIRE_MTU - 32, /* What a data packet of efa holds. */
	WIRE_QUEUE_PAIRS = 1024,
	WIRE_UNKNOWN_HANDLE = 0xffff,
	WIRE_PEER_QUEUE = 256, /* The length of both queues of a peer. */
};

/* The device's completion codes, which the provider reads as the vendor error. */
enum wire_status {
	WIRE_OK = 0,
	WIRE_FLUSHED = 1,
	WIRE_INVALID_KEY = 5,
	WIRE_TOO_LONG = 6,
	WIRE_BAD_REMOTE_ADDRESS = 7,
	WIRE_NO_SUCH_QUEUE_PAIR = 9,
	WIRE_RECEIVER_NOT_READY = 10,
	WIRE_UNRESPONSIVE = 13,
};

/* What a work request asks of the other host. The numbers are the hardware's. */
enum wire_operation { WIRE_SEND, WIRE_READ, WIRE_WRITE };

/* What a region allows. The numbers are those of libibverbs. */
enum wire_access { WIRE_LOCAL_READ = 0, WIRE_LOCAL_WRITE = 1, WIRE_REMOTE_WRITE = 2, WIRE_REMOTE_READ = 4 };

/* A part of a host's memory, and the key of the region that it is said to be in. */
struct wire_span {
	uint64_t address, length;
	uint32_t key;
};

struct wire_region {
	struct wire_region *next;
	struct wire_span span;
	unsigned access;
};

struct wire_list { struct wire_packet *first, *last; };

/* The device's half of a completion queue. */
struct wire_queue {
	struct wire_list entries;
	int channel;     /* The writing end of a pipe of the owner's process, if the queue has a channel. */
	uint64_t cookie; /* What a notification writes there. */
	bool armed;
	unsigned notifications;
};

/* The device's half of a queue pair. It is never freed, so that packets can outlive it. */
struct wire_pair {
	char name[SOFT_EFA_NAME_SIZE / 4];
	int host;
	unsigned life, number;
	uint32_t qkey;
	bool destroyed;
	bool takes_unsolicited; /* A write with immediate data uses up none of its receive buffers. */
	struct wire_queue *sends, *receives;
	unsigned buffers_posted, buffers_filled;
	struct wire_list refused; /* Packets that found no buffer. */
	struct wire_transfer *transfers;
	unsigned sent_to[SOFT_EFA_HOSTS], sent_by[SOFT_EFA_HOSTS]; /* For the names of requests that have no header. */
	struct wire_pair *same_number; /* The one that had its number before. */
};

/* First an event on the wire, and then an entry of a completion queue. Its ack is a second one, with no bytes. */
struct wire_packet {
	struct wire_packet *next;
	uint64_t id, due;
	enum soft_efa_event_kind kind;
	enum wire_operation operation;
	enum wire_status status;
	struct wire_pair *from, *to; /* It has a receiver once it is delivered. */
	int to_host;
	unsigned to_number, request, buffer;
	uint32_t qkey, immediate;
	bool has_immediate, unsolicited;
	struct wire_span local, remote; /* The two ends of a read or a write, whose bytes are not in the packet. */
	const void *handle; /* The sender's address handle, or NULL once that is destroyed. */
	uint16_t source_handle;
	char receiver[SOFT_EFA_NAME_SIZE / 4], contents[SOFT_EFA_NAME_SIZE / 4];
	bool numbers_are_guessed; /* The model may have other numbers in its name for the contents. */
	size_t length;
	unsigned char bytes[WIRE_MTU];
};

struct wire_host {
	char name[SOFT_EFA_NAME_SIZE / 4];
	bool up;
	pid_t process;
	struct wire_region *regions;
	unsigned life, next_number;
	int doorbell;                       /* An eventfd that wakes a peer, or the thread of a free-running wire. */
	uint64_t activity, rested_activity; /* A peer has nothing to do while these are equal. */
	unsigned handles[SOFT_EFA_HOSTS];   /* How many address handles it has for each host. */
	struct wire_pair *pairs[WIRE_QUEUE_PAIRS];
	struct wire_pair *latest_pairs[WIRE_QUEUE_PAIRS]; /* These stay when they are destroyed. */
};

/* The lock guards all of this, and the lists and slots in each process's verbs objects. */
struct wire {
	atomic_int lock_holder; /* A host's number plus one. */
	struct soft_efa_settings settings;
	unsigned armed[SOFT_EFA_FAULTS];
	bool hosts_outlive_peers;
	uint64_t last_id;
	struct wire_list events, spare;
	struct wire_host hosts[SOFT_EFA_HOSTS];
	size_t allocated;
};

extern struct wire *wire;
extern int wire_this_host;
extern unsigned wire_this_life;
extern bool wire_is_plugged_in;

/* Called as the lock is taken and as it is given up, once this process has rings. */
extern void (*wire_serve_rings)(void);

/* shared_memory.c */
void wire_lock(void);
void wire_unlock(void);
_Noreturn void wire_give_up(const char *what, const char *why);
void *wire_allocate(size_t size);
struct wire_packet *wire_new_packet(void);
void wire_free_packet(struct wire_packet *packet);
void wire_append(struct wire_list *list, struct wire_packet *packet);
void wire_remove(struct wire_list *list, struct wire_packet *packet);
struct wire_packet *wire_take_first(struct wire_list *list);

/* hosts.c */
void wire_ring(int host);
void wire_wait_for_ring(long microseconds);
void wire_note_activity(int host);
bool wire_fault_strikes(enum soft_efa_fault fault);

/* packets.c */
bool wire_is_running(const struct wire_pair *pair);
void wire_launch(struct wire_packet *packet);
void wire_submit(struct wire_packet *request);
void wire_notify(struct wire_queue *queue);
void wire_complete_send(struct wire_packet *packet, enum wire_status status);
uint64_t wire_happen(struct wire_packet *event);

/* rdma.c */
bool wire_allows(int host, struct wire_span span, enum wire_access access);
enum wire_status wire_check_keys(const struct wire_packet *request, const struct wire_pair *to);
bool wire_copy(struct wire_packet *request);

/* event_names.c */
void wire_describe(struct wire_packet *packet);
bool wire_asks_to_be_read(const struct wire_packet *packet);
void wire_note_delivery(const struct wire_packet *packet);
struct soft_efa_event wire_event_of(const struct wire_packet *packet);

/* sysfs.c */
const char *wire_write_sysfs(void);
const char *wire_sysfs_device(void);

#endif
