/* ==== The software EFA device: the objects that libibverbs would keep in each process. ==== */
#ifndef SOFT_EFA_VERBS_OBJECTS_H
#define SOFT_EFA_VERBS_OBJECTS_H

#include "wire.h"
#include <pthread.h>
#if !__has_include(<infiniband/efadv.h>)
#error "The software EFA device needs rdma-core's headers. Install libibverbs-dev (Debian) or rdma-core-devel (Fedora), or add -I PREFIX/include for a libfabric from conda-forge."
#endif
#include <infiniband/verbs.h>
#include <infiniband/efadv.h>

#define SOFT_CONTAINER(pointer, type, member) ((type *) (void *) ((char *) (pointer) - offsetof(type, member)))
#define SOFT_UNUSED __attribute__((unused))

enum { SOFT_SEND_SEGMENTS = 2, SOFT_RECEIVE_SEGMENTS = 3, SOFT_INLINE_BYTES = 32 };

struct soft_pd {
	struct ibv_pd verbs;
	atomic_uint users;
};

struct soft_ah {
	struct ibv_ah verbs;
	int host;
};

/* struct efadv_cq, whose last member older headers lack. */
struct soft_efa_cq {
	uint64_t comp_mask;
	int (*read_sgid)(struct soft_efa_cq *cq, union ibv_gid *gid);
	bool (*is_unsolicited)(struct soft_efa_cq *cq);
};

/* Like rdma-core, it holds its lock from a poll's first entry to the poll's end. */
struct soft_cq {
	struct ibv_cq_ex verbs;
	struct soft_efa_cq efa;
	struct wire_queue *queue;
	pthread_spinlock_t lock;
	atomic_uint users, events_acknowledged;
	struct soft_cq_ring *ring; /* If the provider has asked for one. */
	struct wire_packet *entry; /* The one that a poll is at. */
	struct soft_qp *entry_qp;  /* The queue pair that made it, if that still exists. */
};

struct soft_receive {
	uint64_t wr_id;
	int segment_count;
	struct ibv_sge segments[SOFT_RECEIVE_SEGMENTS];
};

/* Like rdma-core, it holds its send lock from ibv_wr_start to ibv_wr_complete. */
struct soft_qp {
	struct ibv_qp_ex verbs;
	struct wire_pair *pair;
	pthread_spinlock_t send_lock;
	struct wire_list batch;
	int batch_error;
	/* Sends end in any order, so each takes a slot from a stack. Receives end in order, so theirs are a ring. */
	unsigned send_slots, free_send_count, *free_sends;
	uint64_t *send_wr_ids;
	unsigned receive_slots, receives_polled;
	struct soft_receive *receives;
	struct soft_qp_rings *rings; /* If the provider has asked for them. */
};

/* By number. An entry changes only while the queue pair's completion queues are locked. */
extern struct soft_qp *_Atomic soft_qp_table[WIRE_QUEUE_PAIRS];

/* verbs_device.c */
union ibv_gid soft_gid_of(int host);
bool soft_fault_strikes(enum soft_efa_fault fault);
unsigned soft_power_of_two_from(unsigned least);
void soft_answer(void *result, size_t room, const void *answer, size_t size);

/* verbs_memory.c; called with the wire locked */
bool soft_is_registered(const struct ibv_sge *segment);

/* verbs_cq.c */
struct ibv_cq_ex *soft_create_cq(struct ibv_context *context, struct ibv_cq_init_attr_ex *wanted);
enum wire_status soft_fill_buffer(const struct soft_receive *receive, const struct wire_packet *packet); /* Wire locked. */

/* verbs_channel.c */
void soft_join_channel(struct soft_cq *cq);
void soft_leave_channel(struct soft_cq *cq);
unsigned soft_unread_notifications(const struct soft_cq *cq);
int soft_request_notification(struct ibv_cq *cq, int solicited_only);

/* verbs_qp.c */
struct ibv_qp *soft_create_qp(struct ibv_context *context, struct ibv_qp_init_attr_ex *wanted);

/* verbs_posting.c */
void soft_offer_sends(struct ibv_qp_ex *qp);
int soft_post_receive(struct ibv_qp *qp, struct ibv_recv_wr *request, struct ibv_recv_wr **refused);

/* verbs_posting.c; called with the wire locked */
void soft_add_bytes(struct wire_packet *request, const void *bytes, size_t length);
void soft_add_segment(struct wire_packet *request, const struct ibv_sge *segment);
int soft_add_buffer(struct soft_qp *qp, const struct ibv_recv_wr *request);

/* verbs_rings.c; called with the wire locked */
void soft_free_cq_ring(struct soft_cq *cq);
void soft_free_qp_rings(struct soft_qp *qp);

#endif
