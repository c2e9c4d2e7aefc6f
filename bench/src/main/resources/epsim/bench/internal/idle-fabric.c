/* A stand-in for libfabric whose calls do next to nothing, so that all the time that is measured is the recorder's. */
#include <stdlib.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_errno.h>

/* A send completes at once, and the same thread's next read returns it. */
static __thread void *completed;

static int close_any(struct fid *fid) { free(fid); return 0; }
static int bind_any(struct fid *fid, struct fid *to, uint64_t flags) { return 0; }
static int control_any(struct fid *fid, int command, void *argument) { return 0; }

static void *opened(size_t class)
{
	static struct fi_ops ops = {sizeof ops, close_any, bind_any, control_any};
	struct fid *fid = calloc(1, sizeof(struct fid_ep));

	*fid = (struct fid){.fclass = class, .ops = &ops};
	return fid;
}

static ssize_t send_one(struct fid_ep *ep, const void *bytes, size_t size, void *region, fi_addr_t to, void *context)
{
	completed = context;
	return 0;
}

static ssize_t read_one(struct fid_cq *cq, void *entries, size_t count)
{
	if (!completed)
		return -FI_EAGAIN;
	*(struct fi_cq_entry *) entries = (struct fi_cq_entry){completed};
	completed = NULL;
	return 1;
}

static int open_av(struct fid_domain *domain, struct fi_av_attr *attributes, struct fid_av **av, void *context)
{
	*av = opened(FI_CLASS_AV);
	return 0;
}

static int open_cq(struct fid_domain *domain, struct fi_cq_attr *attributes, struct fid_cq **cq, void *context)
{
	static struct fi_ops_cq ops = {sizeof ops, .read = read_one};

	*cq = opened(FI_CLASS_CQ);
	(*cq)->ops = &ops;
	return 0;
}

static int open_endpoint(struct fid_domain *domain, struct fi_info *info, struct fid_ep **ep, void *context)
{
	static struct fi_ops_msg ops = {sizeof ops, .send = send_one};

	*ep = opened(FI_CLASS_EP);
	(*ep)->msg = &ops;
	return 0;
}

static int open_region(struct fid *domain, const void *bytes, size_t size, uint64_t access, uint64_t offset, uint64_t key,
		       uint64_t flags, struct fid_mr **region, void *context)
{
	*region = opened(FI_CLASS_MR);
	return 0;
}

static int open_domain(struct fid_fabric *fabric, struct fi_info *info, struct fid_domain **domain, void *context)
{
	static struct fi_ops_domain ops = {sizeof ops, .av_open = open_av, .cq_open = open_cq, .endpoint = open_endpoint};
	static struct fi_ops_mr regions = {sizeof regions, .reg = open_region};

	*domain = opened(FI_CLASS_DOMAIN);
	(*domain)->ops = &ops;
	(*domain)->mr = &regions;
	return 0;
}

int fi_fabric(struct fi_fabric_attr *attributes, struct fid_fabric **fabric, void *context)
{
	static struct fi_ops_fabric ops = {sizeof ops, .domain = open_domain};

	*fabric = opened(FI_CLASS_FABRIC);
	(*fabric)->ops = &ops;
	return 0;
}
