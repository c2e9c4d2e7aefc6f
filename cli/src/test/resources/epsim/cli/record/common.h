/* One endpoint of tcp;ofi_rxm on 127.0.0.1, and a forked peer to send to. */
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <rdma/fi_cm.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_errno.h>

#define MUST(call) do { long result = (call); if (result < 0) { fprintf(stderr, #call ": %ld\n", result); exit(9); } } while (0)

static struct fi_info *info;
static struct fid_fabric *fabric;
static struct fid_domain *domain;
static struct fid_cq *cq;
static struct fid_av *av;
static char peer_name[64], bytes[64];

static inline void open_domain(enum fi_threading threading)
{
	struct fi_info *hints = fi_allocinfo();

	setenv("FI_PROVIDER", "tcp,ofi_rxm", 1);
	setenv("FI_TCP_IFACE", "lo", 1);
	setenv("FI_OFI_RXM_MSG_RX_SIZE", "16", 1);
	hints->ep_attr->type = FI_EP_RDM;
	hints->caps = FI_MSG;
	hints->fabric_attr->prov_name = strdup("tcp;ofi_rxm");
	MUST(fi_getinfo(FI_VERSION(1, 9), "127.0.0.1", "0", FI_SOURCE, hints, &info));
	fi_freeinfo(hints);
	info->domain_attr->threading = threading;
	MUST(fi_fabric(info->fabric_attr, &fabric, NULL));
	MUST(fi_domain(fabric, info, &domain, NULL));
	struct fi_cq_attr cq_attributes = {.format = FI_CQ_FORMAT_MSG, .wait_obj = FI_WAIT_UNSPEC};
	struct fi_av_attr av_attributes = {.type = FI_AV_TABLE};
	MUST(fi_cq_open(domain, &cq_attributes, &cq, NULL));
	MUST(fi_av_open(domain, &av_attributes, &av, NULL));
}

static inline struct fid_ep *open_endpoint(void)
{
	struct fid_ep *ep;

	MUST(fi_endpoint(domain, info, &ep, NULL));
	MUST(fi_ep_bind(ep, &cq->fid, FI_TRANSMIT | FI_RECV));
	MUST(fi_ep_bind(ep, &av->fid, 0));
	MUST(fi_enable(ep));
	return ep;
}

static inline void close_domain(void)
{
	MUST(fi_close(&av->fid));
	MUST(fi_close(&cq->fid));
	MUST(fi_close(&domain->fid));
	MUST(fi_close(&fabric->fid));
}

/* A context is a flag that is set when its operation has completed. */
static inline void read_cq(void)
{
	struct fi_cq_msg_entry entry;
	struct fi_cq_err_entry failure = {0};
	ssize_t count = fi_cq_read(cq, &entry, 1);

	if (count == -FI_EAVAIL && fi_cq_readerr(cq, &failure, 0) == 1)
		entry.op_context = failure.op_context;
	else if (count != 1)
		return;
	if (entry.op_context)
		__atomic_store_n((int *) entry.op_context, 1, __ATOMIC_SEQ_CST);
}

/* It takes every message, and dies with its parent. */
static inline void fork_peer(void)
{
	int names[2];

	MUST(pipe(names));
	if (fork() == 0) {
		size_t length = sizeof peer_name;

		prctl(PR_SET_PDEATHSIG, SIGKILL);
		open_domain(FI_THREAD_SAFE);
		struct fid_ep *ep = open_endpoint();
		MUST(fi_getname(&ep->fid, peer_name, &length));
		MUST(write(names[1], peer_name, sizeof peer_name));
		for (;;) {
			int done = 0;

			MUST(fi_recv(ep, bytes, sizeof bytes, NULL, FI_ADDR_UNSPEC, &done));
			for (read_cq(); !done; read_cq())
				usleep(200);
		}
	}
	MUST(read(names[0], peer_name, sizeof peer_name));
}
