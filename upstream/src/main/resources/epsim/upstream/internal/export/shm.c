/* ==== The network: files in /dev/shm, whose names all begin with the round's prefix. No socket is opened. ==== */

#include <dirent.h>

static struct fid_fabric *fabric;
static const bool rdm_offered = true;
static char name_prefix[32];
static int own_host, reserved_places;

/* The provider takes an address of fi_ns:// as it is, and adds a number for each endpoint to one of fi_shm://. */
static int get_info(struct domain_step step, const union place *place, struct fi_info **info)
{
	struct fi_info *hints = hints_for(step, true), *offers = NULL;
	union place own;
	int result;

	hints->fabric_attr->prov_name = strdup("shm");
	result = fi_getinfo(FI_VERSION(FI_MAJOR_VERSION, FI_MINOR_VERSION), NULL, NULL, 0, hints, &offers);
	*info = offers ? fi_dupinfo(offers) : NULL;
	if (*info) {
		snprintf((char *) own.bytes, sizeof own, "fi_shm://%sapp", name_prefix);
		free((*info)->src_addr);
		(*info)->src_addr = strdup((const char *) (place ? place : &own)->bytes);
		(*info)->src_addrlen = strlen((*info)->src_addr) + 1;
	}
	fi_freeinfo(offers);
	fi_freeinfo(hints);
	return result;
}

static void choose_provider(void)
{
	setenv("FI_PROVIDER", "shm", 1);
	setenv("FI_SHM_DISABLE_CMA", playing->shm->disable_cma ? "1" : "0", 1);
	setenv("FI_SHM_TX_SIZE", playing->shm->queue_size, 1);
	setenv("FI_SHM_RX_SIZE", playing->shm->queue_size, 1);
	printf("libfabric %u.%u, provider shm\n", FI_MAJOR(fi_version()), FI_MINOR(fi_version()));
}

static void remove_files(const char *prefix)
{
	DIR *folder = opendir("/dev/shm");

	for (struct dirent *file; folder && (file = readdir(folder));)
		if (strncmp(file->d_name, prefix, strlen(prefix)) == 0)
			unlinkat(dirfd(folder), file->d_name, 0);
	if (folder)
		closedir(folder);
}

/* A process that is killed leaves its files. So one more waits until the pipe that all the others hold has closed. */
static void create_network(void)
{
	int alive[2];

	snprintf(name_prefix, sizeof name_prefix, "epsim-%d-", (int) getpid());
	NEED(pipe(alive));
	if (NEED(fork()) == 0) {
		setsid();
		close(alive[1]);
		while (read(alive[0], &(char){0}, 1) != 0)
			;
		remove_files(name_prefix);
		_exit(PASSED);
	}
	close(alive[0]);
}

static void open_fabric(int host, const char *name)
{
	struct fi_info *info;

	(void) name;
	own_host = host;
	/* Where Yama limits ptrace, this lets the peers and the application copy each other's memory. */
	prctl(PR_SET_PTRACER, atoi(name_prefix + strlen("epsim-")));
	need(get_info((struct domain_step){.type = RDM}, NULL, &info), "asking for the shm provider");
	NEED(fi_fabric(info->fabric_attr, &fabric, NULL));
	fi_freeinfo(info);
}

/* The places are reserved in the order of the hosts, two for each. */
static union place reserve_place(void)
{
	union place place = {0};

	snprintf((char *) place.bytes, sizeof place, "fi_ns://%speer%d.", name_prefix, reserved_places++ / 2 + 1);
	return place;
}

/* SIGKILL stands for a signal whose handler in the provider would have removed the file. */
static void note_host_ended(int host)
{
	char prefix[sizeof(union place)];

	snprintf(prefix, sizeof prefix, "%speer%d.", name_prefix, host);
	remove_files(prefix);
}

static bool may_send_to(const union place *place)
{
	return place->bytes[0] != 0;
}

static void wait_for_work(int orders)
{
	poll(&(struct pollfd){.fd = orders, .events = POLLIN}, 1, 1);
}

static int enable_with_options(struct fid_ep *ep)
{
	if (playing->shm->early_min_free && own_host == 0)
		fi_setopt(&ep->fid, FI_OPT_ENDPOINT, FI_OPT_MIN_MULTI_RECV, &playing->shm->early_min_free, sizeof(size_t));
	return fi_enable(ep);
}

#define fi_enable enable_with_options

/* The processes poll each other's memory, and need to be told none of these. */
static void start_network(unsigned seed) { (void) seed; }
static void name_endpoint(const union place *place, const char *name) { (void) place, (void) name; }
static void cut_off_host(int host) { (void) host; }
static void wake_host(int host) { (void) host; }
static void let_peers_finish(void) {}
