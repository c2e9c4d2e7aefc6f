/* ==== What every network has in common. Hosts are numbered: 0 is the application, and its peers follow. ==== */

/* For a provider with FI_MR_LOCAL, the network registers all memory at once and sets this. */
static void *local_descriptor;
static bool injects_writes = true;

static bool is_same_place(const union place *one, const union place *other)
{
	return memcmp(one->bytes, other->bytes, sizeof one->bytes) == 0;
}

static struct fi_info *hints_for(struct domain_step step, bool rdm)
{
	struct fi_info *hints = fi_allocinfo();

	hints->ep_attr->type = rdm ? FI_EP_RDM : FI_EP_MSG;
	/* The models' RDM endpoints have FI_DIRECTED_RECV by default, which changes where a message waits. */
	hints->caps = rdm ? playing->capabilities | FI_DIRECTED_RECV : playing->capabilities & ~(FI_TAGGED | FI_MULTI_RECV);
	if (playing->undirected)
		hints->caps &= ~FI_DIRECTED_RECV;
	/* efa binds a counter for its peers' accesses, but does not offer to count them. */
	if (playing->device)
		hints->caps &= ~FI_RMA_EVENT;
	hints->domain_attr->cq_data_size = playing->remote_data ? sizeof(uint32_t) : 0;
	hints->caps |= rdm && step.source_addresses ? FI_SOURCE : 0;
	hints->domain_attr->threading = step.threading ? step.threading : FI_THREAD_SAFE;
	/* These two are refused from 2.0 on. Only FI_THREAD_SAFE allows all that they did. */
	if (FI_MAJOR(fi_version()) >= 2 && (step.threading == FI_THREAD_FID || step.threading == FI_THREAD_ENDPOINT))
		hints->domain_attr->threading = FI_THREAD_SAFE;
	hints->domain_attr->resource_mgmt = step.no_resource_management ? FI_RM_DISABLED : FI_RM_ENABLED;
	hints->domain_attr->data_progress = step.progress == AUTO ? FI_PROGRESS_AUTO : FI_PROGRESS_MANUAL;
	/* Older headers lack FI_PROGRESS_CONTROL_UNIFIED, and their libraries refuse it. */
	if (step.progress == CONTROL_UNIFIED)
		hints->domain_attr->control_progress = FI_PROGRESS_MANUAL + 1;
	/* From 2.0 the two kinds of progress are one, which fi_getinfo takes from this field. */
	if (step.progress == CONTROL_UNIFIED && FI_MAJOR(fi_version()) >= 2)
		hints->domain_attr->data_progress = FI_PROGRESS_MANUAL + 1;
	return hints;
}

/* The size that takes as many packets on this network as the scenario's size does in the model. */
static size_t real_size(size_t size)
{
	for (const struct scaled_size *it = playing->sizes; it && it->in_scenario; it++)
		if (it->in_scenario == size)
			return it->real;
	return size;
}

/* A buffer must still hold as many messages as it did. */
static size_t real_buffer_size(size_t size)
{
	size_t most = size;

	for (const struct scaled_size *it = playing->sizes; it && it->in_scenario; it++)
		if (size / it->in_scenario * it->real > most)
			most = size / it->in_scenario * it->real;
	return most;
}

/* A child that cannot outlive its parent. */
static pid_t fork_child(void)
{
	pid_t parent = getpid(), child = (pid_t) NEED(fork());

	if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
		_exit(CANNOT_RUN);
	return child;
}
