/* Posts a receive, and then does what its argument says. */
#include "common.h"
#include <sys/wait.h>

static _Atomic pid_t blocker;

static void *block(void *unused)
{
	blocker = gettid();
	fi_cq_sread(cq, &(struct fi_cq_msg_entry){0}, 1, NULL, -1);
	return unused;
}

/* Returns once the thread sleeps in its read. */
static pthread_t start_blocking(void)
{
	pthread_t thread;
	char path[64], state = 'R';

	pthread_create(&thread, NULL, block, NULL);
	while (!blocker)
		usleep(1000);
	snprintf(path, sizeof path, "/proc/self/task/%d/stat", blocker);
	while (state != 'S') {
		usleep(20000);
		FILE *status = fopen(path, "r");

		MUST(status ? fscanf(status, "%*d %*s %c", &state) : -1);
		fclose(status);
	}
	return thread;
}

int main(int argc, char **argv)
{
	const char *mode = argv[argc - 1];
	struct fid_mr *region;
	int done = 0;

	open_domain(strcmp(mode, "overlap") == 0 ? FI_THREAD_DOMAIN : FI_THREAD_SAFE);
	struct fid_ep *ep = open_endpoint();
	MUST(fi_recv(ep, bytes, sizeof bytes, NULL, FI_ADDR_UNSPEC, bytes));
	if (strcmp(mode, "kill") == 0)
		raise(SIGKILL);
	if (strcmp(mode, "crash") == 0) {
		signal(SIGSEGV, SIG_DFL);
		fi_cancel(&ep->fid, bytes);
		fi_cq_readerr(cq, NULL, 0);
	}
	if (strcmp(mode, "exec") == 0)
		execl(argv[0], argv[0], "plain", NULL);
	if (strcmp(mode, "wait") == 0) {
		puts("waiting");
		fflush(stdout);
		pause();
	}
	if (strcmp(mode, "fork") == 0 && fork() != 0)
		return wait(NULL) < 0;
	if (strcmp(mode, "overlap") == 0) {
		start_blocking();
		read_cq();
		_exit(0);
	}
	if (strcmp(mode, "cancel") == 0) {
		pthread_t blocked = start_blocking();

		pthread_cancel(blocked);
		pthread_join(blocked, NULL);
		fi_close(&domain->fid);
		_exit(0);
	}
	if (strcmp(mode, "unmodelled") == 0)
		for (int i = 0; i < 5; i++)
			fi_control(&cq->fid, FI_GETWAIT, &done);
	for (int i = 0; strcmp(mode, "long") == 0 && i < 200000; i++) {
		MUST(fi_recv(ep, bytes, sizeof bytes, NULL, FI_ADDR_UNSPEC, &done));
		MUST(fi_cancel(&ep->fid, &done));
		for (done = 0; !done;)
			read_cq();
		MUST(fi_mr_reg(domain, bytes, sizeof bytes, FI_SEND, 0, 1, 0, &region, NULL));
		MUST(fi_close(&region->fid));
	}
	MUST(fi_close(&ep->fid));
	close_domain();
	return 7;
}
