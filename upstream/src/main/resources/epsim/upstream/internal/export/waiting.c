/* ==== Polling and waiting. ==== */

static bool is_work_done(struct object *it)
{
	if (it->kind == ENDPOINT)
		return it->closed || (it->connection != CONNECTING && it->outstanding == 0);
	for (size_t i = 0; i < it->size; i++)
		if (is_outstanding(&it->operations[i]))
			return false;
	return true;
}

static int first_error_of(struct object *it)
{
	for (size_t i = 0; i < it->size; i++)
		if (it->operations[i].state < 0)
			return it->operations[i].state;
	return it->error;
}

/* A goal is "thread NAME", "signal NAME", or the name of an operation or an endpoint. */
static bool is_done(const char *goal)
{
	const char *space = strchr(goal, ' ');
	struct actor *actor = actors;
	struct object *it;

	if (!space)
		return peek(goal, &it) && (!it || is_work_done(it));
	if (strncmp(goal, "signal ", strlen("signal ")) == 0)
		return is_set(actors, space + 1);
	while (strcmp(actor->plan.name, space + 1) != 0)
		actor++;
	return actor->ended;
}

static int wait_for_one(const char *goal, bool polling, int64_t deadline)
{
	bool is_work = !strchr(goal, ' ');
	struct object *work = NULL;

	for (; is_work && !peek(goal, &work); idle())
		if (has_passed(deadline))
			return -FI_ETIMEDOUT;
	if (is_work && !work)
		return SKIPPED;
	while (!(work ? is_work_done(work) : is_done(goal)) && !(self->plan.role == PEER && torn_down)) {
		if (has_passed(deadline))
			return -FI_ETIMEDOUT;
		if (work && polling)
			progress(work->endpoint);
		else
			idle();
	}
	return work ? first_error_of(work) : OK;
}

/* One after another, and all within one timeout. */
static int wait_for(const char **goals, bool polling, int64_t timeout_us)
{
	int64_t deadline = deadline_after(timeout_us);
	int first = SKIPPED;

	for (; *goals; goals++) {
		int result = wait_for_one(*goals, polling, deadline);

		if (result != SKIPPED && (first == SKIPPED || first == OK))
			first = result;
	}
	return first;
}

int wait_polling(const char **goals, int64_t timeout_us)
{
	return wait_for(goals, true, timeout_us);
}

int wait_idly(const char **goals, int64_t timeout_us)
{
	return wait_for(goals, false, timeout_us);
}

static bool is_loop(struct poll_step step)
{
	return step.until || step.remote_writes;
}

/* In a loop it passes over a queue that is not made yet, so that the others are read meanwhile. */
static void read_each(struct poll_step step)
{
	for (const char **name = step.queues; *name; name++) {
		struct object *queue, *held;

		while (!peek(*name, &queue) && !is_loop(step))
			idle();
		if (!queue)
			continue;
		held = lock_mutex(step.mutex);
		if (queue->kind == CQ)
			read_cq(queue, step);
		else if (queue->kind == COUNTER)
			read_counter(queue);
		else
			read_eq(queue);
		unlock_mutex(held);
	}
}

/* An application would learn of a peer's death by a timeout. */
static bool have_writes_come(struct poll_step step)
{
	int seen = 0;
	struct object *queue;

	for (const char **name = step.queues; *name; name++)
		if (peek(*name, &queue) && queue)
			seen += queue->remote_writes;
	return seen >= step.remote_writes || has_any_peer_died();
}

static bool is_poll_over(struct poll_step step)
{
	for (const char **goal = step.until; goal && *goal; goal++)
		if (!is_done(*goal))
			return false;
	return have_writes_come(step);
}

void (poll_queues)(struct poll_step step)
{
	if (!is_loop(step))
		read_each(step);
	else
		for (; !is_poll_over(step); idle())
			read_each(step);
}

int signal_cq(const char *name)
{
	struct object *it = find(name);

	return it ? CALL(fi_cq_signal(it->cq), "fi_cq_signal(%s)", it->name) : SKIPPED;
}
