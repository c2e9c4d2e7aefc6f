/* ==== The network: every address in this program is 127.0.0.1. ==== */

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

/* Asks for the scenario's provider on a port of 127.0.0.1; with no place, on any. */
static int get_info(struct domain_step step, const union place *place, struct fi_info **info)
{
	struct fi_info *hints = hints_for(step, is_rdm(step.type)), *offers = NULL, *offer;
	char service[16];
	int result;

	snprintf(service, sizeof service, "%d", place ? ntohs(place->in.sin_port) : 0);
	hints->fabric_attr->prov_name = strdup(provider);
	/* rxm binds a counter for its peers' accesses, but does not offer to count them. */
	if (strstr(provider, "rxm"))
		hints->caps &= ~FI_RMA_EVENT;
	hints->addr_format = FI_SOCKADDR_IN;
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
	int result = get_info((struct domain_step){.type = RDM}, NULL, &info);

	fi_freeinfo(info);
	return result == 0;
}

/* Before 1.18 tcp has no RDM endpoints, and an application that asks it for one gets rxm's. */
static void choose_provider(void)
{
	setenv("FI_PROVIDER", "tcp,ofi_rxm", 1);
	setenv("FI_TCP_IFACE", "lo", 1);
	setenv("FI_OFI_RXM_USE_RNDV_WRITE", playing->rendezvous_write ? "1" : "0", 1);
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

static void open_fabric(int host, const char *name)
{
	struct fi_info *info;

	(void) host;
	(void) name;
	NEED(get_info((struct domain_step){.type = RDM_IF_OFFERED}, NULL, &info));
	NEED(fi_fabric(info->fabric_attr, &fabric, NULL));
	fi_freeinfo(info);
}

/* Holds a port for as long as the round lasts, so that no stranger gets it while its peer is dead. */
static union place reserve_place(void)
{
	struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	union place place = {0};
	socklen_t length = sizeof address;
	int holder = (int) NEED(socket(AF_INET, SOCK_STREAM, 0));

	NEED(bind(holder, (struct sockaddr *) &address, length));
	NEED(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)));
	NEED(getsockname(holder, (struct sockaddr *) &address, &length));
	place.in = address;
	return place;
}

static bool may_send_to(const union place *place)
{
	return is_loopback(&place->in);
}

static void wait_for_work(int orders)
{
	poll(&(struct pollfd){.fd = orders, .events = POLLIN}, 1, 1);
}

/* The kernel runs this network, and needs to be told none of these. */
static void create_network(void) {}
static void start_network(unsigned seed) { (void) seed; }
static void name_endpoint(const union place *place, const char *name) { (void) place, (void) name; }
static void cut_off_host(int host) { (void) host; }
static void note_host_ended(int host) { (void) host; }
static void wake_host(int host) { (void) host; }
static void let_peers_finish(void) {}
