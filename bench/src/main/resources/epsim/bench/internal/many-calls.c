/* many-calls WORK CALLS: makes that many libfabric calls, and prints the time of each and its peak memory. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct fid_domain *domain;
static struct fid_cq *cq;
static struct fid_ep *ep;
static char bytes[64];

static void send_and_read(void)
{
	struct fi_cq_entry entry;

	fi_send(ep, bytes, sizeof bytes, NULL, 0, &entry);
	fi_cq_read(cq, &entry, 1);
}

static void *send_under_mutex(void *calls)
{
	for (long i = 0; i < (long) calls; i += 2) {
		pthread_mutex_lock(&mutex);
		send_and_read();
		pthread_mutex_unlock(&mutex);
	}
	return NULL;
}

static void work(const char *what, long calls)
{
	struct fid_mr *region;
	pthread_t threads[2];

	if (strcmp(what, "polls") == 0) {
		for (long i = 0; i < calls; i++)
			fi_cq_read(cq, bytes, 1);
	} else if (strcmp(what, "sends") == 0) {
		for (long i = 0; i < calls; i += 2)
			send_and_read();
	} else if (strcmp(what, "regions") == 0) {
		for (long i = 0; i < calls; i += 2) {
			fi_mr_reg(domain, bytes, sizeof bytes, FI_SEND, 0, 0, 0, &region, NULL);
			fi_close(&region->fid);
		}
	} else {
		for (int i = 0; i < 2; i++)
			pthread_create(&threads[i], NULL, send_under_mutex, (void *) (calls / 2));
		for (int i = 0; i < 2; i++)
			pthread_join(threads[i], NULL);
	}
}

static double nanoseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

/* getrusage would count the JVM that started this program. */
static long peak_kibibytes(void)
{
	FILE *status = fopen("/proc/self/status", "r");
	char line[256];
	long peak = 0;

	while (status && fgets(line, sizeof line, status) && sscanf(line, "VmHWM: %ld", &peak) != 1)
		;
	return peak;
}

int main(int argc, char **argv)
{
	long calls = atol(argv[argc - 1]);
	struct fid_fabric *fabric;
	struct fid_av *av;
	double start;

	fi_fabric(NULL, &fabric, NULL);
	fi_domain(fabric, NULL, &domain, NULL);
	fi_cq_open(domain, NULL, &cq, NULL);
	fi_av_open(domain, NULL, &av, NULL);
	fi_endpoint(domain, NULL, &ep, NULL);
	fi_ep_bind(ep, &cq->fid, FI_TRANSMIT | FI_RECV);
	fi_ep_bind(ep, &av->fid, 0);
	fi_enable(ep);
	start = nanoseconds();
	work(argv[1], calls);
	printf("%.1f ns a call, %ld KiB\n", (nanoseconds() - start) / (double) calls, peak_kibibytes());
	return fi_close(&ep->fid);
}
