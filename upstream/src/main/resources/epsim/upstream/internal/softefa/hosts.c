/* ==== The software EFA device: hosts that start, rest and end. ==== */

#include "wire.h"
#include <poll.h>
#include <sys/syscall.h>
#include <time.h>

/* The provider's defaults on real hardware. They size its pool of operations, whatever the device's queues are. */
enum { HARDWARE_TX_SIZE = 4096, HARDWARE_RX_SIZE = 8192 };
enum { LONGEST_REST_US = 20000, SETTLE_NAP_NS = 20000 };

static void set_variable(const char *variable, unsigned value)
{
	char digits[16];

	snprintf(digits, sizeof digits, "%u", value);
	setenv(variable, digits, 1);
}

static void configure_provider(void)
{
	bool is_application = wire_this_host == SOFT_EFA_APPLICATION;

	setenv("FI_PROVIDER", "efa", 1);
	setenv("SYSFS_PATH", wire_write_sysfs(), 1);
	/* All hosts are on one machine, and would otherwise talk through the shm provider. */
	set_variable("FI_EFA_ENABLE_SHM_TRANSFER", 0);
	/* With these two, pools come from malloc and nothing patches it, so that a memory checker sees them. */
	set_variable("FI_EFA_USE_HUGE_PAGE", 0);
	set_variable("FI_EFA_MR_CACHE_ENABLE", 0);
	set_variable("FI_EFA_USE_DEVICE_RDMA", wire->settings.rdma);
	/* Events happen in the application's process, so only its rings are served. */
	set_variable("FI_EFA_USE_DATA_PATH_DIRECT", is_application && wire->settings.direct_data_path);
	set_variable("FI_EFA_TRACK_MR", is_application && wire->settings.track_mr);
	if (wire->settings.direct_fabric)
		return;
	set_variable("FI_EFA_INTER_MAX_MEDIUM_MESSAGE_SIZE",
		     wire->settings.medium_packets > 1 ? wire->settings.medium_packets * WIRE_DATA_BYTES : 0);
	if (wire->settings.rdma)
		set_variable("FI_EFA_INTER_MIN_READ_MESSAGE_SIZE", (unsigned) wire->settings.read_size);
	set_variable("FI_EFA_TX_MIN_CREDITS", wire->settings.window);
	if (is_application) {
		set_variable("FI_EFA_TX_SIZE", HARDWARE_TX_SIZE);
		set_variable("FI_EFA_RX_SIZE", HARDWARE_RX_SIZE);
		set_variable("FI_EFA_TX_QUEUE_SIZE", wire->settings.transmit_queue);
		if (wire->settings.reorder_window)
			set_variable("FI_EFA_RECVWIN_SIZE", wire->settings.reorder_window);
	}
}

void soft_efa_plug_in(int host, const char *name)
{
	if (host >= SOFT_EFA_HOSTS)
		wire_give_up(name, "there is room for 63 peers");
	wire_this_host = host;
	wire_lock();
	snprintf(wire->hosts[host].name, sizeof wire->hosts[host].name, "%s", name);
	wire->hosts[host].up = true;
	wire->hosts[host].process = getpid();
	wire_this_life = wire->hosts[host].life;
	wire_is_plugged_in = true;
	wire_note_activity(host);
	wire_unlock();
	configure_provider();
}

void soft_efa_unplug(int number)
{
	struct wire_host *host = &wire->hosts[number];

	wire_lock();
	host->up = false;
	host->life++;
	host->regions = NULL;
	memset(host->handles, 0, sizeof host->handles);
	for (int i = 0; i < WIRE_QUEUE_PAIRS; i++) {
		/* The senders of these now learn that the host has gone. */
		while (host->pairs[i] && host->pairs[i]->refused.first)
			wire_launch(wire_take_first(&host->pairs[i]->refused));
		host->pairs[i] = NULL;
	}
	wire_unlock();
}

void soft_efa_host_ended(int host)
{
	/* A process that ended inside the device has left it locked. This process stands in for it from now on. */
	atomic_compare_exchange_strong(&wire->lock_holder, &(int){host + 1}, 0);
	wire_this_host = host;
	soft_efa_unplug(host);
}

/* Like the lock, the doorbells use no function that a scheduler wraps. */
void wire_ring(int host)
{
	syscall(SYS_write, wire->hosts[host].doorbell, &(uint64_t){1}, sizeof(uint64_t));
}

void wire_wait_for_ring(long microseconds)
{
	struct pollfd doorbell = {.fd = wire->hosts[wire_this_host].doorbell, .events = POLLIN};
	uint64_t rings;

	syscall(SYS_ppoll, &doorbell, 1, &(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000}, NULL, 0);
	syscall(SYS_read, doorbell.fd, &rings, sizeof rings);
}

void wire_note_activity(int number)
{
	struct wire_host *host = &wire->hosts[number];

	if (number != SOFT_EFA_APPLICATION && host->activity++ == host->rested_activity)
		wire_ring(number);
}

void soft_efa_wake(int host)
{
	wire_lock();
	wire_note_activity(host);
	wire_unlock();
}

void soft_efa_rest(void)
{
	static uint64_t before_this_round;
	struct wire_host *host = &wire->hosts[wire_this_host];
	bool quiet;

	wire_lock();
	quiet = host->activity == before_this_round;
	before_this_round = host->activity;
	if (quiet)
		host->rested_activity = host->activity;
	wire_unlock();
	/* The provider also has timers, so the rest has an end. */
	if (quiet)
		wire_wait_for_ring(LONGEST_REST_US);
}

static bool are_peers_resting(void)
{
	bool resting = true;

	wire_lock();
	for (struct wire_host *host = wire->hosts + 1; host < wire->hosts + SOFT_EFA_HOSTS; host++)
		resting &= !host->up || host->activity == host->rested_activity;
	wire_unlock();
	return resting;
}

void soft_efa_settle(void)
{
	while (!are_peers_resting())
		syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = SETTLE_NAP_NS}, NULL);
}

void soft_efa_arm(enum soft_efa_fault fault)
{
	wire_lock();
	wire->armed[fault]++;
	wire_unlock();
}

void soft_efa_let_hosts_outlive_peers(void)
{
	wire_lock();
	wire->hosts_outlive_peers = true;
	wire_unlock();
}

bool wire_fault_strikes(enum soft_efa_fault fault)
{
	if (wire_this_host != SOFT_EFA_APPLICATION || !wire->armed[fault])
		return false;
	wire->armed[fault]--;
	return true;
}
