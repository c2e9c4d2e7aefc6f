/* ==== The software EFA device: how a program sets it up and controls it. ==== */

/*
 * The device stands in for libibverbs and libefa, below libfabric's unmodified EFA provider. Each process is a host
 * with one device, and the wire between the hosts is shared memory. Host 0 is the application; the others are peers.
 * Any thread may call these functions. They are for the application's process, unless their comment says otherwise.
 */
#ifndef SOFT_EFA_H
#define SOFT_EFA_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SOFT_EFA_APPLICATION = 0, SOFT_EFA_HOSTS = 64, SOFT_EFA_NAME_SIZE = 256 };

/* The model's settings of the same names. The queues are the application's; a peer's are always long. */
struct soft_efa_settings {
	uint64_t packet_size; /* Only for the names of events. The device's packets are always 8,928 bytes. */
	uint64_t read_size;   /* In the device's bytes. */
	unsigned window, medium_packets, reorder_window, transmit_queue, receive_queue;
	bool reorder_replies, reuse_qp_numbers;
	bool rdma, unsolicited_writes, direct_data_path, track_mr;
	bool direct_fabric; /* The provider is efa-direct, whose packets have no headers. */
};

/* ---- Setting up ---- */

/* Makes the wire. Call it once, before the peers' processes are forked. */
void soft_efa_create(struct soft_efa_settings settings);

/*
 * Makes this process that host, be it a peer or the application, and sets the provider's environment. Call it before
 * the first call to libfabric. The provider looks its device up in sysfs, so this writes a small temporary folder.
 * Remove that after the first fi_getinfo.
 */
void soft_efa_plug_in(int host, const char *name);
void soft_efa_remove_sysfs(void);

/* Gives an endpoint its name in events, by the address from fi_getname. Until then it has its host's name. */
void soft_efa_name_endpoint(const void *address, const char *name);

/* A peer dies: packets to it fail, and what it has sent still arrives. Kill its process only after this. */
void soft_efa_unplug(int host);

/* The parent of a peer's process calls this once that has ended, for whatever reason. The host can then start again. */
void soft_efa_host_ended(int host);

/* A peer calls this after each round of its work. It returns at once unless that round did nothing on the device. */
void soft_efa_rest(void);

/* Tells a peer that it has new work from elsewhere than the wire. */
void soft_efa_wake(int host);

/* Waits until every live peer has done all that it can without a further event. */
void soft_efa_settle(void);

/* ---- Faults ---- */

enum soft_efa_fault {
	SOFT_EFA_RECEIVER_NOT_READY,
	SOFT_EFA_QP_START_FAILS,
	SOFT_EFA_RING_QUERY_FAILS,
	SOFT_EFA_ADDRESS_HANDLE_FAILS,
	SOFT_EFA_FAULTS,
};

/* Each call arms one fault, which strikes at the application's next chance. */
void soft_efa_arm(enum soft_efa_fault fault);

/*
 * By default a dead peer's whole host is silent, and packets to it fail as unresponsive, as in the model. After this
 * call the host answers that it has no such queue pair, as one does that has outlived the peer's process.
 */
void soft_efa_let_hosts_outlive_peers(void);

/* ---- Events. None happens until the wire runs freely, or one of the functions below makes it happen. ---- */

/* Starts a thread that makes each event happen after a short random delay. */
void soft_efa_run_freely(unsigned seed);

enum soft_efa_event_kind { SOFT_EFA_DELIVERY, SOFT_EFA_ACK };

struct soft_efa_event {
	uint64_t id;
	enum soft_efa_event_kind kind;
	int from_host, to_host;
	char name[SOFT_EFA_NAME_SIZE]; /* As in the model's schedule, such as "ep -> remote: request 0". */
};

/* Lists the events that can happen now, oldest first. Returns how many there are, which may be more than most. */
size_t soft_efa_pending(struct soft_efa_event *events, size_t most);

/* Makes that event happen and nothing else. Returns false if it is not pending. */
bool soft_efa_happen(uint64_t id);

/*
 * Does all that the model does for its event of this name: the event itself, the peer's answers, and whatever the model
 * does not make an event of its own. Returns false, having changed nothing, if no pending event has the name.
 */
bool soft_efa_follow(const char *name);

/* ---- Watching. Set these before the threads that use the device start. ---- */

/* Called with no lock of the device held, at the places inside it where the model can switch threads. */
extern void (*soft_efa_switch_point)(const char *place);

/* Called, likewise, when a poll of a completion queue finds nothing. */
extern void (*soft_efa_empty_poll)(void);

/* Asked, likewise, before a completion channel is allocated. Returns whether that is to fail. */
extern bool (*soft_efa_allocation_fails)(void);

/* Stands in for pthread_cond_wait, with which the destruction of a completion queue waits for acknowledgements. */
extern int (*soft_efa_condition_wait)(pthread_cond_t *condition, pthread_mutex_t *mutex);

/* Called with each event that happens. It must not call the device. */
extern void (*soft_efa_observer)(const struct soft_efa_event *event);

#endif
