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

static int wait_for(const char **goals, bool polling)
{
	int first = SKIPPED;

	for (; *goals; goals++) {
		bool is_work = !strchr(*goals, ' ');
		struct object *work = is_work ? find(*goals) : NULL;

		if (is_work && !work)
			continue;
		while (!(work ? is_work_done(work) : is_done(*goals)) && !(self->plan.role == PEER && torn_down))
			if (work && polling)
				progress(work->endpoint);
			else
				idle();
		if (first == SKIPPED || first == OK)
			first = work ? first_error_of(work) : OK;
	}
	return first;
}

int wait_polling(const char **goals)
{
	return wait_for(goals, true);
}

int wait_idly(const char **goals)
{
	return wait_for(goals, false);
}

/* In a loop it passes over a queue that is not made yet, so that the others are read meanwhile. */
static void read_each(struct poll_step step)
{
	for (const char **name = step.queues; *name; name++) {
		struct object *queue, *held;

		while (!peek(*name, &queue) && !step.until)
			idle();
		if (!queue)
			continue;
		held = lock_mutex(step.mutex);
		if (queue->kind == CQ)
			read_cq(queue, step);
		else
			read_eq(queue);
		unlock_mutex(held);
	}
}

static bool are_done(const char **goals)
{
	while (*goals && is_done(*goals))
		goals++;
	return !*goals;
}

void (poll_queues)(struct poll_step step)
{
	if (!step.until)
		read_each(step);
	else
		for (; !are_done(step.until); idle())
			read_each(step);
}

int signal_cq(const char *name)
{
	struct object *it = find(name);

	return it ? CALL(fi_cq_signal(it->cq), "fi_cq_signal(%s)", it->name) : SKIPPED;
}
