/*
 * Closes an endpoint that another thread has long finished polling for, although nothing makes sure of that.
 * With an argument, a mutex does.
 */
#include "common.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int careful;

static void lock(void)
{
	if (careful)
		pthread_mutex_lock(&mutex);
}

static void unlock(void)
{
	if (careful)
		pthread_mutex_unlock(&mutex);
}

static void *drain(void *unused)
{
	for (int i = 0; i < 10; i++) {
		lock();
		read_cq();
		unlock();
	}
	return unused;
}

int main(int argc, char **argv)
{
	pthread_t drainer;

	careful = argc > 1 && argv[1];
	open_domain(FI_THREAD_SAFE);
	struct fid_ep *ep = open_endpoint();
	MUST(fi_recv(ep, bytes, sizeof bytes, NULL, FI_ADDR_UNSPEC, NULL));
	pthread_create(&drainer, NULL, drain, NULL);
	usleep(500000);
	lock();
	MUST(fi_close(&ep->fid));
	unlock();
	pthread_join(drainer, NULL);
	close_domain();
	return 0;
}
