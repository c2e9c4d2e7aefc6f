/* ==== The software EFA device: the life of a queue pair. ==== */

#include "verbs_objects.h"

struct soft_qp *_Atomic soft_qp_table[WIRE_QUEUE_PAIRS];

static void offer_switch(const char *place)
{
	if (soft_efa_switch_point)
		soft_efa_switch_point(place);
}

/* Returns NULL if the device has no number left. Called with the wire locked. */
static struct wire_pair *new_pair(struct wire_queue *sends, struct wire_queue *receives)
{
	struct wire_host *host = &wire->hosts[wire_this_host];
	unsigned first = wire->settings.reuse_qp_numbers ? 0 : host->next_number;

	for (unsigned tried = 0; tried < WIRE_QUEUE_PAIRS; tried++) {
		unsigned candidate = (first + tried) % WIRE_QUEUE_PAIRS;
		struct wire_pair *pair;

		if (host->pairs[candidate])
			continue;
		pair = wire_allocate(sizeof *pair);
		*pair = (struct wire_pair){.host = wire_this_host, .life = host->life, .number = candidate, .sends = sends,
					   .receives = receives, .same_number = host->latest_pairs[candidate]};
		memcpy(pair->name, host->name, sizeof pair->name);
		host->pairs[candidate] = host->latest_pairs[candidate] = pair;
		host->next_number = candidate + 1;
		return pair;
	}
	return NULL;
}

static void free_qp(struct soft_qp *qp)
{
	free(qp->free_sends);
	free(qp->send_wr_ids);
	free(qp->receives);
	free(qp);
}

static struct soft_qp *allocate_qp(const struct ibv_qp_cap *capacity)
{
	struct soft_qp *qp = calloc(1, sizeof *qp);

	if (!qp)
		return NULL;
	qp->send_slots = soft_power_of_two_from(capacity->max_send_wr);
	qp->receive_slots = soft_power_of_two_from(capacity->max_recv_wr);
	qp->free_sends = calloc(qp->send_slots, sizeof *qp->free_sends);
	qp->send_wr_ids = calloc(qp->send_slots, sizeof *qp->send_wr_ids);
	qp->receives = calloc(qp->receive_slots, sizeof *qp->receives);
	if (!qp->free_sends || !qp->send_wr_ids || !qp->receives) {
		free_qp(qp);
		return NULL;
	}
	for (unsigned slot = qp->send_slots; slot-- > 0;)
		qp->free_sends[qp->free_send_count++] = slot;
	pthread_spin_init(&qp->send_lock, PTHREAD_PROCESS_PRIVATE);
	return qp;
}

static void count_use(const struct ibv_qp *qp, int change)
{
	((struct soft_cq *) qp->send_cq)->users += (unsigned) change;
	((struct soft_cq *) qp->recv_cq)->users += (unsigned) change;
	((struct soft_pd *) qp->pd)->users += (unsigned) change;
}

struct ibv_qp *soft_create_qp(struct ibv_context *context, struct ibv_qp_init_attr_ex *wanted)
{
	struct wire_queue *sends, *receives;
	struct soft_qp *qp;

	if (!wanted->send_cq || !wanted->recv_cq || !wanted->pd) {
		errno = EINVAL;
		return NULL;
	}
	offer_switch("before a queue pair is created");
	sends = ((struct soft_cq *) wanted->send_cq)->queue;
	receives = ((struct soft_cq *) wanted->recv_cq)->queue;
	qp = allocate_qp(&wanted->cap);
	if (!qp)
		return NULL;
	wire_lock();
	qp->pair = new_pair(sends, receives);
	wire_unlock();
	if (!qp->pair) {
		free_qp(qp);
		errno = ENOMEM;
		return NULL;
	}
	qp->verbs.qp_base = (struct ibv_qp){
		.context = context, .qp_context = wanted->qp_context, .pd = wanted->pd, .send_cq = wanted->send_cq,
		.recv_cq = wanted->recv_cq, .qp_type = wanted->qp_type, .qp_num = qp->pair->number, .state = IBV_QPS_RESET};
	soft_offer_sends(&qp->verbs);
	count_use(&qp->verbs.qp_base, 1);
	soft_qp_table[qp->pair->number] = qp;
	return &qp->verbs.qp_base;
}

struct ibv_qp *efadv_create_qp_ex(struct ibv_context *context, struct ibv_qp_init_attr_ex *wanted,
				  struct efadv_qp_init_attr *efa, uint32_t size)
{
	/* Older headers lack the member flags, and its bit for unsolicited writes. */
	enum { AT_FLAGS = 12, UNSOLICITED_WRITES = 1 };
	struct ibv_qp *qp = soft_create_qp(context, wanted);

	if (qp && size > AT_FLAGS)
		((struct soft_qp *) qp)->pair->takes_unsolicited = ((const uint8_t *) efa)[AT_FLAGS] & UNSOLICITED_WRITES;
	return qp;
}

struct ibv_qp_ex *ibv_qp_to_qp_ex(struct ibv_qp *qp)
{
	return (struct ibv_qp_ex *) qp;
}

int ibv_modify_qp(struct ibv_qp *qp, struct ibv_qp_attr *wanted, int mask)
{
	struct wire_pair *pair = ((struct soft_qp *) qp)->pair;
	bool fails;

	wire_lock();
	fails = wire_fault_strikes(SOFT_EFA_QP_START_FAILS);
	if (!fails && (mask & IBV_QP_QKEY))
		pair->qkey = wanted->qkey;
	wire_unlock();
	if (!fails && (mask & IBV_QP_STATE))
		qp->state = wanted->qp_state;
	return fails ? EINVAL : 0;
}

int ibv_query_qp_data_in_order(SOFT_UNUSED struct ibv_qp *qp, SOFT_UNUSED enum ibv_wr_opcode operation,
			       SOFT_UNUSED uint32_t flags)
{
	return 0;
}

/* Waits for polls of its queues to end, as rdma-core does. The entries that it has made stay in them. */
static void remove_from_table(struct soft_qp *qp)
{
	struct soft_cq *sends = (struct soft_cq *) qp->verbs.qp_base.send_cq;
	struct soft_cq *receives = (struct soft_cq *) qp->verbs.qp_base.recv_cq;

	pthread_spin_lock(&receives->lock);
	if (sends != receives)
		pthread_spin_lock(&sends->lock);
	soft_qp_table[qp->pair->number] = NULL;
	if (sends != receives)
		pthread_spin_unlock(&sends->lock);
	pthread_spin_unlock(&receives->lock);
}

int ibv_destroy_qp(struct ibv_qp *verbs)
{
	struct soft_qp *qp = (struct soft_qp *) verbs;
	struct wire_pair *pair = qp->pair;

	offer_switch("before a queue pair is destroyed");
	wire_lock();
	pair->destroyed = true;
	soft_free_qp_rings(qp);
	while (pair->refused.first)
		wire_complete_send(wire_take_first(&pair->refused), WIRE_NO_SUCH_QUEUE_PAIR);
	wire_unlock();
	remove_from_table(qp);
	wire_lock();
	wire->hosts[wire_this_host].pairs[pair->number] = NULL;
	wire_unlock();
	count_use(verbs, -1);
	pthread_spin_destroy(&qp->send_lock);
	free_qp(qp);
	offer_switch("after a queue pair is destroyed");
	return 0;
}
