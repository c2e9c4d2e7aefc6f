/* ==== Counters. ==== */

/* A read is printed only if its value is new. Without an enabled endpoint no call is made. */
static uint64_t read_counter(struct object *it)
{
	if (it->enabled)
		it->told_count = CALL_QUIET_IF(it->told_count, fi_cntr_read(it->counter), "fi_cntr_read(%s)", it->name);
	return (uint64_t) it->told_count;
}

static bool has_errors(struct object *it)
{
	if (it->enabled)
		it->told_errors = CALL_QUIET_IF(it->told_errors, fi_cntr_readerr(it->counter), "fi_cntr_readerr(%s)", it->name);
	return it->told_errors > 0;
}

int poll_counter(const char *name, uint64_t value, int64_t timeout_us)
{
	struct object *it = find(name);
	int64_t deadline = deadline_after(timeout_us);
	int result = it ? -FI_EAGAIN : SKIPPED;

	self->repeating = true;
	while (result == -FI_EAGAIN) {
		if (read_counter(it) >= value)
			result = OK;
		else if (has_errors(it))
			result = -FI_EAVAIL;
		else if (has_passed(deadline))
			result = -FI_ETIMEDOUT;
		else
			idle();
	}
	self->repeating = false;
	return result;
}

/* The manual promises that a wait which succeeds has seen its threshold. */
static void check_reached(struct object *it, uint64_t value)
{
	uint64_t count;

	self->repeating = true;
	count = read_counter(it);
	self->repeating = false;
	if (count < value) {
		printf("%s: FAILURE contract: fi_cntr_wait(%s, %llu) returned 0, and the counter is %llu\n",
		       steering ? "steering" : self->plan.name, it->name, (unsigned long long) value, (unsigned long long) count);
		_exit(FAILED);
	}
}

int block_on_counter(const char *name, uint64_t value, int64_t timeout_us)
{
	struct object *it = find(name);
	int timeout_ms = timeout_us == FOREVER ? FOREVER : (int) ((timeout_us + 999) / 1000);
	int result;

	if (!it || !it->enabled)
		return poll_counter(name, value, timeout_us);
	/* fi_cntr_wait notices only the errors that come while it waits. */
	self->repeating = true;
	result = has_errors(it) ? -FI_EAVAIL : OK;
	self->repeating = false;
	if (result == OK)
		result = CALL(fi_cntr_wait(it->counter, value, timeout_ms), "fi_cntr_wait(%s)", it->name);
	if (result == OK)
		check_reached(it, value);
	return result;
}
