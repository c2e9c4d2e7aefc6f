/*
 * Three senders, and a thread that polls for them, in a domain that allows one call at a time. The argument says what
 * the program uses as its lock, and how a sender hears of its completion.
 */
#include "common.h"
#include <semaphore.h>

enum { SENDERS = 3, SENDS = 20 };

static const char *mode;
static struct fid_ep *ep;
static fi_addr_t peer;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t completed = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spinlock;
static pthread_barrier_t barrier;
static sem_t semaphore;
static _Atomic int own_lock, stop, done[SENDERS];

static int is(const char *name)
{
	return strcmp(mode, name) == 0;
}

static void lock(void)
{
	if (is("spinlock"))
		pthread_spin_lock(&spinlock);
	else if (is("rwlock"))
		pthread_rwlock_wrlock(&rwlock);
	else if (is("semaphore"))
		sem_wait(&semaphore);
	else if (!is("atomics"))
		pthread_mutex_lock(&mutex);
	else
		while (__atomic_exchange_n(&own_lock, 1, __ATOMIC_SEQ_CST))
			usleep(10);
}

static void unlock(void)
{
	if (is("spinlock"))
		pthread_spin_unlock(&spinlock);
	else if (is("rwlock"))
		pthread_rwlock_unlock(&rwlock);
	else if (is("semaphore"))
		sem_post(&semaphore);
	else if (!is("atomics"))
		pthread_mutex_unlock(&mutex);
	else
		own_lock = 0;
}

static void *poller(void *unused)
{
	for (; !stop; usleep(100)) {
		lock();
		read_cq();
		if (is("condition"))
			pthread_cond_broadcast(&completed);
		unlock();
	}
	return unused;
}

static void *sender(void *argument)
{
	_Atomic int *flag = argument;

	for (int i = 0; i < SENDS; i++) {
		ssize_t sent = -FI_EAGAIN;

		for (*flag = 0; sent == -FI_EAGAIN; usleep(100)) {
			lock();
			sent = fi_send(ep, bytes, sizeof bytes, NULL, peer, argument);
			while (sent == 0 && is("condition") && !*flag)
				pthread_cond_wait(&completed, &mutex);
			unlock();
		}
		MUST(sent);
		while (!*flag)
			usleep(100);
		if (is("barrier") && i == SENDS / 2)
			pthread_barrier_wait(&barrier);
	}
	return NULL;
}

int main(int argc, char **argv)
{
	pthread_t polling, sending[SENDERS];

	mode = argv[argc - 1];
	pthread_spin_init(&spinlock, PTHREAD_PROCESS_PRIVATE);
	pthread_barrier_init(&barrier, NULL, SENDERS);
	sem_init(&semaphore, 0, 1);
	fork_peer();
	open_domain(FI_THREAD_DOMAIN);
	ep = open_endpoint();
	MUST(fi_av_insert(av, peer_name, 1, &peer, 0, NULL));
	pthread_create(&polling, NULL, poller, NULL);
	for (int i = 0; i < SENDERS; i++)
		pthread_create(&sending[i], NULL, sender, &done[i]);
	for (int i = 0; i < SENDERS; i++)
		pthread_join(sending[i], NULL);
	stop = 1;
	pthread_join(polling, NULL);
	MUST(fi_close(&ep->fid));
	close_domain();
	return 0;
}
