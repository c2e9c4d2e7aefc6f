/* ==== Steering: the software EFA device's events and faults. ==== */

/* More empty polls than one pass over all of a call's queues makes. */
enum { EMPTY_POLLS_OF_A_WAIT = 16 };

static void found_nothing(void)
{
	if (is_in_library() && ++me->empty_polls % EMPTY_POLLS_OF_A_WAIT == 0)
		wait_in_library(POLLING);
}

static bool must_fail(void);
static int steered_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex);

static void take_over_wire(void)
{
	soft_efa_observer = print_event;
	soft_efa_switch_point = switch_point;
	soft_efa_empty_poll = found_nothing;
	soft_efa_allocation_fails = must_fail;
	soft_efa_condition_wait = steered_pthread_cond_wait;
}

static void peer_rests(int host, int orders)
{
	(void) host;
	wait_for_work(orders);
}

static bool follow_event(const char *name)
{
	return soft_efa_follow(name);
}

/* Makes the oldest event happen. Returns whether there was one. */
static bool advance_wire(void)
{
	struct soft_efa_event oldest;

	soft_efa_settle();
	return soft_efa_pending(&oldest, 1) > 0 && soft_efa_happen(oldest.id);
}

static bool arm_fault(const char *name)
{
	static const char *const names[SOFT_EFA_FAULTS] = {
		[SOFT_EFA_RECEIVER_NOT_READY] = "receiver-not-ready", [SOFT_EFA_QP_START_FAILS] = "qp-start-fails",
		[SOFT_EFA_RING_QUERY_FAILS] = "ring-query-fails", [SOFT_EFA_ADDRESS_HANDLE_FAILS] = "address-handle-fails"};

	for (enum soft_efa_fault fault = 0; fault < SOFT_EFA_FAULTS; fault++) {
		if (strcmp(name, names[fault]) == 0) {
			soft_efa_arm(fault);
			return true;
		}
	}
	return false;
}

/* What the peer has been told to send must be on the wire. */
static void before_death(int host)
{
	(void) host;
	soft_efa_settle();
}

/* The device holds every packet until its event, so it needs neither of these. */
static void prepare_wire(void) {}
static void before_step(void) {}
