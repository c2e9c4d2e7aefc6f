/* ==== The software EFA device: completion channels, on which a blocking read of a CQ sleeps. ==== */

#include "verbs_objects.h"
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

/* As from the kernel, each notification is read from its file as the address of the queue. */
struct soft_channel {
	struct ibv_comp_channel verbs;
	int writing_end;
	atomic_uint users;
};

struct ibv_comp_channel *ibv_create_comp_channel(struct ibv_context *context)
{
	struct soft_channel *channel = soft_efa_allocation_fails && soft_efa_allocation_fails() ? NULL : malloc(sizeof *channel);
	int ends[2];

	if (!channel || pipe2(ends, O_CLOEXEC) != 0) {
		free(channel);
		return NULL;
	}
	*channel = (struct soft_channel){.verbs = {.context = context, .fd = ends[0]}, .writing_end = ends[1]};
	return &channel->verbs;
}

int ibv_destroy_comp_channel(struct ibv_comp_channel *verbs)
{
	struct soft_channel *channel = (struct soft_channel *) verbs;

	if (channel->users)
		return EBUSY;
	close(verbs->fd);
	close(channel->writing_end);
	free(channel);
	return 0;
}

void soft_join_channel(struct soft_cq *cq)
{
	struct soft_channel *channel = (struct soft_channel *) cq->verbs.channel;

	pthread_mutex_init(&cq->verbs.mutex, NULL);
	pthread_cond_init(&cq->verbs.cond, NULL);
	channel->users++;
	cq->queue->channel = channel->writing_end;
	cq->queue->cookie = (uintptr_t) cq;
}

/* Those of all the queues on this one's channel. */
unsigned soft_unread_notifications(const struct soft_cq *cq)
{
	int bytes = 0;

	ioctl(cq->verbs.channel->fd, FIONREAD, &bytes);
	return (unsigned) bytes / sizeof cq->queue->cookie;
}

/* Takes the queue's unread notifications off the channel, and returns how many were read. */
static unsigned withdraw_notifications(struct soft_cq *cq)
{
	unsigned taken;
	uint64_t cookie;

	wire_lock();
	taken = cq->queue->notifications;
	for (unsigned left = soft_unread_notifications(cq); left > 0; left--) {
		syscall(SYS_read, cq->verbs.channel->fd, &cookie, sizeof cookie);
		if (cookie == cq->queue->cookie)
			taken--;
		else
			syscall(SYS_write, cq->queue->channel, &cookie, sizeof cookie);
	}
	wire_unlock();
	return taken;
}

/* As in libibverbs, destroying a queue waits until exactly as many events are acknowledged as were taken from it. */
void soft_leave_channel(struct soft_cq *cq)
{
	unsigned taken = withdraw_notifications(cq);

	pthread_mutex_lock(&cq->verbs.mutex);
	while (cq->events_acknowledged != taken)
		soft_efa_condition_wait(&cq->verbs.cond, &cq->verbs.mutex);
	pthread_mutex_unlock(&cq->verbs.mutex);
	((struct soft_channel *) cq->verbs.channel)->users--;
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
	uint64_t cookie;

	if (read(channel->fd, &cookie, sizeof cookie) != sizeof cookie)
		return -1;
	*result = (struct ibv_cq *) (uintptr_t) cookie;
	*context = (*result)->cq_context;
	return 0;
}

void ibv_ack_cq_events(struct ibv_cq *cq, unsigned count)
{
	pthread_mutex_lock(&cq->mutex);
	((struct soft_cq *) cq)->events_acknowledged += count;
	pthread_cond_signal(&cq->cond);
	pthread_mutex_unlock(&cq->mutex);
}
