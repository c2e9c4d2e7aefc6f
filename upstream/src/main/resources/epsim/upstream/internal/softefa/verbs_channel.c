/* ==== The software EFA device: completion channels, on which a blocking read of a CQ sleeps. ==== */

#include "verbs_objects.h"
#include <sys/eventfd.h>

/* Its file counts the notifications of all its queues. */
struct soft_channel {
	struct ibv_comp_channel verbs;
	struct soft_cq *queues;
};

struct ibv_comp_channel *ibv_create_comp_channel(struct ibv_context *context)
{
	struct soft_channel *channel = calloc(1, sizeof *channel);

	if (!channel)
		return NULL;
	channel->verbs = (struct ibv_comp_channel){.context = context, .fd = eventfd(0, EFD_SEMAPHORE | EFD_CLOEXEC)};
	if (channel->verbs.fd >= 0)
		return &channel->verbs;
	free(channel);
	return NULL;
}

int ibv_destroy_comp_channel(struct ibv_comp_channel *channel)
{
	if (((struct soft_channel *) channel)->queues)
		return EBUSY;
	close(channel->fd);
	free(channel);
	return 0;
}

void soft_join_channel(struct soft_cq *cq)
{
	struct soft_channel *channel = (struct soft_channel *) cq->verbs.channel;

	pthread_mutex_init(&cq->verbs.mutex, NULL);
	pthread_cond_init(&cq->verbs.cond, NULL);
	wire_lock();
	cq->queue->channel = channel->verbs.fd;
	cq->next_on_channel = channel->queues;
	channel->queues = cq;
	wire_unlock();
}

/* As in libibverbs, destroying a queue waits until every event that was taken from it is acknowledged. */
void soft_leave_channel(struct soft_cq *cq)
{
	struct soft_cq **place = &((struct soft_channel *) cq->verbs.channel)->queues;

	wire_lock();
	while (*place != cq)
		place = &(*place)->next_on_channel;
	*place = cq->next_on_channel;
	wire_unlock();
	pthread_mutex_lock(&cq->verbs.mutex);
	while (cq->events_acknowledged != cq->events_taken)
		pthread_cond_wait(&cq->verbs.cond, &cq->verbs.mutex);
	pthread_mutex_unlock(&cq->verbs.mutex);
}

/* The next completion notifies the channel, once. */
int soft_request_notification(struct ibv_cq *verbs, int solicited_only)
{
	struct soft_cq *cq = (struct soft_cq *) verbs;
	bool has_channel = cq->verbs.channel != NULL;

	if (solicited_only || wire_this_host != SOFT_EFA_APPLICATION)
		return EOPNOTSUPP;
	wire_lock();
	cq->queue->armed = has_channel;
	wire_unlock();
	return 0;
}

int ibv_get_cq_event(struct ibv_comp_channel *channel, struct ibv_cq **result, void **context)
{
	struct soft_cq *cq = NULL;
	uint64_t one;

	/* A notification of a queue that has since been destroyed is passed over. */
	while (!cq) {
		if (read(channel->fd, &one, sizeof one) != sizeof one)
			return -1;
		wire_lock();
		for (cq = ((struct soft_channel *) channel)->queues; cq && !cq->queue->notifications; cq = cq->next_on_channel)
			;
		if (cq) {
			cq->queue->notifications--;
			cq->events_taken++;
		}
		wire_unlock();
	}
	*result = ibv_cq_ex_to_cq(&cq->verbs);
	*context = cq->verbs.cq_context;
	return 0;
}

void ibv_ack_cq_events(struct ibv_cq *cq, unsigned count)
{
	pthread_mutex_lock(&cq->mutex);
	((struct soft_cq *) cq)->events_acknowledged += count;
	pthread_cond_signal(&cq->cond);
	pthread_mutex_unlock(&cq->mutex);
}
