/* ==== Steering: the software EFA device's events and faults. ==== */

static void switch_point(const char *what, const void *caller);
static void found_nothing(void);

static void device_switch_point(const char *place)
{
	switch_point(place, NULL);
}

static void prepare_wire(void)
{
}

static void take_over_wire(void)
{
	soft_efa_observer = print_event;
	soft_efa_switch_point = device_switch_point;
	soft_efa_empty_poll = found_nothing;
}

static void peer_rests(int host)
{
	(void) host;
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

static void arm_fault(const char *name)
{
	soft_efa_arm(strcmp(name, "qp-start-fails") == 0 ? SOFT_EFA_QP_START_FAILS : SOFT_EFA_RECEIVER_NOT_READY);
}
