/* ==== The network: a software EFA device in each process, which is at the end of this file. No socket is opened. ==== */

static struct fid_fabric *fabric;
static const bool rdm_offered = true;

/* efa-direct has no order, tags or directed receives, and needs registered buffers and room in each context. */
static void ask_for_direct_fabric(struct fi_info *hints)
{
	hints->fabric_attr->name = strdup("efa-direct");
	hints->caps &= ~FI_DIRECTED_RECV;
	hints->mode = FI_CONTEXT2;
	hints->domain_attr->mr_mode |= FI_MR_LOCAL;
}

/* An application's RDM endpoint on EFA must let the provider choose its memory keys. */
static int get_info(struct domain_step step, const union place *unused, struct fi_info **info)
{
	struct fi_info *hints = hints_for(step, true), *offers = NULL;
	int result;

	(void) unused;
	hints->fabric_attr->prov_name = strdup("efa");
	hints->domain_attr->mr_mode = FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY;
	if (playing->device->direct_fabric) {
		ask_for_direct_fabric(hints);
	} else {
		hints->fabric_attr->name = strdup("efa");
		hints->tx_attr->msg_order = hints->rx_attr->msg_order = FI_ORDER_SAS;
	}
	result = fi_getinfo(FI_VERSION(FI_MAJOR_VERSION, FI_MINOR_VERSION), NULL, NULL, 0, hints, &offers);
	*info = offers ? fi_dupinfo(offers) : NULL;
	fi_freeinfo(offers);
	fi_freeinfo(hints);
	return result;
}

/* The provider opens its device as libfabric starts, so only a round's processes may start it. */
static void choose_provider(void)
{
	printf("libfabric %u.%u, provider efa%s on a software device\n", FI_MAJOR(fi_version()), FI_MINOR(fi_version()),
	       playing->device->direct_fabric ? "-direct" : "");
	if (FI_VERSION_LT(fi_version(), FI_VERSION(2, 1)))
		need(-FI_ENOSYS, "the software device needs libfabric 2.1 or later; the top of this file says how to get one");
}

static void create_network(void)
{
	soft_efa_create(*playing->device);
}

/*
 * efa-direct needs every buffer registered, and so does efa, whose cache is off, to have a long message fetched by RDMA.
 * The software device pins no pages, so one region can hold all memory.
 * It has a fabric and a domain of its own, which stay open, so that it keeps none of the scenario's objects busy.
 */
static void register_all_memory(struct fi_info *info)
{
	static struct fid_fabric *own_fabric;
	static struct fid_domain *own_domain;
	static struct fid_mr *region;
	uint64_t access = FI_SEND | FI_RECV | FI_READ | FI_WRITE | FI_REMOTE_READ;
	size_t page = (size_t) getpagesize();

	NEED(fi_fabric(info->fabric_attr, &own_fabric, NULL));
	NEED(fi_domain(own_fabric, info, &own_domain, NULL));
	NEED(fi_mr_reg(own_domain, (void *) page, SIZE_MAX / 2, access, 0, 0, 0, &region, NULL));
	local_descriptor = fi_mr_desc(region);
}

static void open_fabric(int host, const char *name)
{
	struct fi_info *info;
	int result;

	soft_efa_plug_in(host, name);
	result = get_info((struct domain_step){.type = RDM}, NULL, &info);
	soft_efa_remove_sysfs();
	need(result, "asking for the efa provider; libfabric must have it, and this program must be linked with -rdynamic");
	NEED(fi_fabric(info->fabric_attr, &fabric, NULL));
	injects_writes = !playing->device->direct_fabric;
	if (playing->device->rdma)
		register_all_memory(info);
	fi_freeinfo(info);
}

static void print_event(const struct soft_efa_event *event)
{
	dprintf(STDOUT_FILENO, "device: %s\n", event->name);
}

static void start_network(unsigned seed)
{
	if (getenv("SOFT_EFA_TRACE"))
		soft_efa_observer = print_event;
	if (getenv("SOFT_EFA_HOSTS_OUTLIVE_PEERS"))
		soft_efa_let_hosts_outlive_peers();
	soft_efa_run_freely(seed);
}

/* A peer gets its address as it opens its endpoint. */
static union place reserve_place(void)
{
	return (union place){0};
}

static bool may_send_to(const union place *place)
{
	return !is_same_place(place, &(union place){0});
}

static void name_endpoint(const union place *place, const char *name)
{
	soft_efa_name_endpoint(place, name);
}

static void cut_off_host(int host)
{
	soft_efa_unplug(host);
}

static void note_host_ended(int host)
{
	soft_efa_host_ended(host);
}

static void wake_host(int host)
{
	soft_efa_wake(host);
}

static void wait_for_work(int orders)
{
	(void) orders;
	soft_efa_rest();
}

static void let_peers_finish(void)
{
	soft_efa_settle();
}

/* A scheduler arms each fault itself, just before it is to strike. */
static void arm(enum soft_efa_fault fault, const char *name)
{
	if (steering)
		return;
	soft_efa_arm(fault);
	SAY("%s is armed", name);
}

void receiver_not_ready(void)
{
	arm(SOFT_EFA_RECEIVER_NOT_READY, "receiver-not-ready");
}

void qp_start_fails(void)
{
	arm(SOFT_EFA_QP_START_FAILS, "qp-start-fails");
}

void ring_query_fails(void)
{
	arm(SOFT_EFA_RING_QUERY_FAILS, "ring-query-fails");
}

void address_handle_fails(void)
{
	arm(SOFT_EFA_ADDRESS_HANDLE_FAILS, "address-handle-fails");
}
