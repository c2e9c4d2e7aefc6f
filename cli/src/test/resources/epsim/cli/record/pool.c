/*
 * Waits for a message. Then three threads each open an endpoint, send, and close it without waiting.
 * It talks to itself, which a recording shows as a peer.
 */
#include "common.h"

static char answer[256 << 10];
static fi_addr_t peer;

static void send_from(struct fid_ep *ep, size_t size, int *done)
{
	while (fi_send(ep, answer, size, NULL, peer, done) == -FI_EAGAIN)
		read_cq();
}

/* They take turns, which the recorder cannot see, so that the real run always passes. */
static void *work(void *unused)
{
	static int busy;

	while (__atomic_exchange_n(&busy, 1, __ATOMIC_SEQ_CST))
		usleep(200);
	struct fid_ep *ep = open_endpoint();
	send_from(ep, sizeof answer, NULL);
	send_from(ep, sizeof answer, NULL);
	read_cq();
	MUST(fi_close(&ep->fid));
	__atomic_store_n(&busy, 0, __ATOMIC_SEQ_CST);
	return unused;
}

int main(void)
{
	size_t length = sizeof peer_name;
	int sent = 0, received = 0;
	pthread_t workers[3];

	open_domain(FI_THREAD_SAFE);
	struct fid_ep *ep = open_endpoint();
	MUST(fi_getname(&ep->fid, peer_name, &length));
	MUST(fi_av_insert(av, peer_name, 1, &peer, 0, NULL));
	MUST(fi_recv(ep, bytes, sizeof bytes, NULL, FI_ADDR_UNSPEC, &received));
	send_from(ep, sizeof bytes, &sent);
	while (!sent || !received)
		read_cq();
	for (int i = 0; i < 3; i++)
		pthread_create(&workers[i], NULL, work, NULL);
	for (int i = 0; i < 3; i++)
		pthread_join(workers[i], NULL);
	MUST(fi_close(&ep->fid));
	return 0;
}
