/* ==== Steering: the scenario's hooks, and one round in this process. ==== */

static void join_steering(void)
{
	me = &threads[self - actors];
	watch_for_spin();
}

static void start_steering(void)
{
	threads = zeroed((size_t) actor_count, sizeof *threads);
	for (int i = 0; i < actor_count; i++)
		sem_init(&threads[i].turn, 0, 0);
	load_symbols();
	take_over_wire();
	start_watching();
	join_steering();
}

static void thread_begins(void)
{
	join_steering();
	await_turn();
}

static void thread_ends(void)
{
	note_progress();
	offer_turn(ENDED);
	me = NULL;
}

static void thread_waits(void)
{
	offer_turn(WAITING);
}

/* While the plan lasts, it says what happens during a sleep. */
static void thread_sleeps(void)
{
	if (next_move == end_of_moves || !playing->device)
		while (advance_wire())
			;
}

static void step_begins(const char *step)
{
	key_of(step, me->key);
	me->points = me->stop_at = me->empty_polls = 0;
	me->move = NULL;
	offer_turn(AT_STEP);
	me->state = READY;
	me->cpu_at_call = seconds_on(CLOCK_THREAD_CPUTIME_ID);
	if (!is_poll(me->key) && strcmp(me->key, "locks") != 0)
		memcpy(me->last_firm_key, me->key, KEY_SIZE);
}

static void call_ends(int result)
{
	if (result != -FI_EAGAIN && result != -FI_EBUSY)
		note_progress();
}

int main(int argc, char **argv)
{
	static const struct steering by_plan = {
		.start = start_steering, .thread_begins = thread_begins, .thread_ends = thread_ends,
		.waits = thread_waits, .sleeps = thread_sleeps, .step_begins = step_begins, .call_ends = call_ends,
		.peer_rests = peer_rests, .choose = planned_choice};
	unsigned seconds = argc == 4 ? number(argv[2], MOST_SECONDS) : 0;

	slowdown = argc == 4 ? number(argv[3], MOST_SECONDS) : 0;
	if (!seconds || !slowdown) {
		fprintf(stderr, "usage: %s PLAN SECONDS SLOWDOWN\n", argv[0]);
		return CANNOT_RUN;
	}
	NEED(prctl(PR_SET_PDEATHSIG, SIGKILL));
	steering = &by_plan;
	prepare_to_play(&scenario);
	alarm(seconds);
	cast_actors(1);
	read_plan(argv[1]);
	prepare_wire();
	play_round();
}
