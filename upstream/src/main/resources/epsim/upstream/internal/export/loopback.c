/* ==== Loopback: every address in this program is 127.0.0.1. ==== */

static struct fid_fabric *fabric;
static const char *provider;
static bool rdm_offered;

static bool is_loopback(const struct sockaddr_in *address)
{
	return address && address->sin_family == AF_INET && address->sin_addr.s_addr == htonl(INADDR_LOOPBACK);
}

static bool is_rdm(enum endpoint_type type)
{
	return type == RDM || (type == RDM_IF_OFFERED && rdm_offered);
}

/* Asks for the scenario's provider on a port of 127.0.0.1; port 0 is any. */
static int get_info(struct domain_step step, int port, struct fi_info **info)
{
	struct fi_info *hints = fi_allocinfo(), *offers = NULL, *offer;
	bool rdm = is_rdm(step.type);
	char service[16];
	int result;

	snprintf(service, sizeof service, "%d", port);
	hints->fabric_attr->prov_name = strdup(provider);
	hints->addr_format = FI_SOCKADDR_IN;
	hints->ep_attr->type = rdm ? FI_EP_RDM : FI_EP_MSG;
	hints->caps = FI_MSG | FI_RMA | (rdm ? FI_TAGGED | FI_MULTI_RECV | FI_DIRECTED_RECV : 0);
	hints->caps |= rdm && step.source_addresses ? FI_SOURCE : 0;
	hints->domain_attr->threading = step.threading ? step.threading : FI_THREAD_SAFE;
	hints->domain_attr->resource_mgmt = step.no_resource_management ? FI_RM_DISABLED : FI_RM_ENABLED;
	hints->domain_attr->data_progress = step.progress == AUTO ? FI_PROGRESS_AUTO : FI_PROGRESS_MANUAL;
	/* Older headers lack FI_PROGRESS_CONTROL_UNIFIED, and their libraries refuse it. */
	if (step.progress == CONTROL_UNIFIED)
		hints->domain_attr->control_progress = FI_PROGRESS_MANUAL + 1;
	result = fi_getinfo(FI_VERSION(FI_MAJOR_VERSION, FI_MINOR_VERSION), "127.0.0.1", service, FI_SOURCE, hints,
			    &offers);
	for (offer = offers; offer; offer = offer->next)
		if (strcmp(offer->fabric_attr->prov_name, provider) == 0 && is_loopback(offer->src_addr))
			break;
	*info = offer ? fi_dupinfo(offer) : NULL;
	fi_freeinfo(offers);
	fi_freeinfo(hints);
	return result == 0 && !*info ? -FI_ENODATA : result;
}

static bool offers_rdm(void)
{
	struct fi_info *info;
	int result = get_info((struct domain_step){.type = RDM}, 0, &info);

	fi_freeinfo(info);
	return result == 0;
}

/* Before 1.18 tcp has no RDM endpoints, and an application that asks it for one gets rxm's. */
static void choose_provider(void)
{
	setenv("FI_PROVIDER", "tcp,ofi_rxm", 1);
	setenv("FI_TCP_IFACE", "lo", 1);
	provider = playing->provider;
	rdm_offered = offers_rdm();
	if (!rdm_offered && playing->endpoint_types == RDM) {
		provider = "tcp;ofi_rxm";
		rdm_offered = offers_rdm();
	}
	printf("libfabric %u.%u, provider %s\n", FI_MAJOR(fi_version()), FI_MINOR(fi_version()), provider);
	if (!rdm_offered && (playing->endpoint_types & RDM))
		need(-FI_ENODATA, "asking for RDM endpoints on 127.0.0.1");
}

static void open_fabric(void)
{
	struct fi_info *info;

	NEED(get_info((struct domain_step){.type = RDM_IF_OFFERED}, 0, &info));
	NEED(fi_fabric(info->fabric_attr, &fabric, NULL));
	fi_freeinfo(info);
}

/* Holds a port for as long as the round lasts, so that no stranger gets it while its peer is dead. */
static struct sockaddr_in reserve_port(void)
{
	struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	socklen_t length = sizeof address;
	int holder = (int) NEED(socket(AF_INET, SOCK_STREAM, 0));

	NEED(bind(holder, (struct sockaddr *) &address, length));
	NEED(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)));
	NEED(getsockname(holder, (struct sockaddr *) &address, &length));
	return address;
}

/* A child that cannot outlive its parent. */
static pid_t fork_child(void)
{
	pid_t parent = getpid(), child = (pid_t) NEED(fork());

	if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
		_exit(CANNOT_RUN);
	return child;
}
