/* ==== Steering: the scenario's hooks, and one round in this process. ==== */

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

static void start_steering(void)
{
	threads = zeroed((size_t) actor_count + MOST_LIBRARY_THREADS, sizeof *threads);
	for (int i = 0; i < actor_count; i++)
		add_thread(&actors[i]);
	take_over_wire();
	take_over_allocations();
	take_over_waits();
	take_over_threads();
	start_watching();
	begin_thread(threads);
}

static void thread_begins(void)
{
	begin_thread(&threads[self - actors]);
}

/* What the application remembers of closed objects would hide their leaks. */
static void round_ends(void)
{
	for (struct object *it = newest_object; it; it = it->older)
		it->fid = NULL;
	fabric = NULL;
	for (int i = 0; i < thread_count; i++)
		threads[i].argument = NULL;
	list_unfreed_blocks();
#ifdef __SANITIZE_ADDRESS__
	__lsan_do_recoverable_leak_check();
#endif
}

/* If the plan has the thread poll once more, it must get there before others change what it waits for. */
static void thread_waits(void)
{
	const struct move *planned = next_call(next_move, name_of(me));

	if (!me->called_since_wait || !planned || !is_poll(planned->text))
		offer_turn(WAITING);
	me->called_since_wait = false;
}

/* While the plan lasts, it says what happens during a sleep. */
static void thread_sleeps(uint64_t microseconds)
{
	now += (int64_t) microseconds * MICROSECOND;
	if (next_move == end_of_moves)
		while (advance_wire())
			;
}

static int64_t thread_reads_clock(int64_t next_timeout_us)
{
	me->gives_up_at = next_timeout_us == FOREVER ? 0 : next_timeout_us * MICROSECOND;
	return now / MICROSECOND;
}

static void step_begins(const char *step)
{
	if (self->joins_calls)
		return;
	key_of(step, me->key);
	if (!self->repeating)
		me->gives_up_at = 0;
	me->points = me->stop_at = me->empty_polls = me->allocations = 0;
	me->stopping = me->starving = me->end_starving = NULL;
	offer_turn(AT_STEP);
	before_step();
	me->called_since_wait = true;
	if (!is_poll(me->key) && strcmp(me->key, "locks") != 0)
		memcpy(me->last_firm_key, me->key, KEY_SIZE);
}

static void call_ends(int result)
{
	check_pools();
	make_owed_events(!is_any_thread_stopped());
	if (result != -FI_EAGAIN && result != -FI_EBUSY)
		note_progress();
}

int main(int argc, char **argv)
{
	static const struct steering by_plan = {
		.start = start_steering, .thread_begins = thread_begins, .thread_ends = end_thread,
		.round_ends = round_ends, .waits = thread_waits, .sleeps = thread_sleeps, .step_begins = step_begins,
		.call_ends = call_ends, .closed = check_unused, .peer_rests = peer_rests, .peer_dies = before_death,
		.clock_us = thread_reads_clock, .choose = planned_choice};
	unsigned seconds = argc >= 4 ? number(argv[2], MOST_SECONDS) : 0;

	slowdown = argc >= 4 ? number(argv[3], MOST_SECONDS) : 0;
	fencing = argc == 5 && strcmp(argv[4], "fenced") == 0;
	if (!seconds || !slowdown || argc != 4 + fencing) {
		fprintf(stderr, "usage: %s PLAN SECONDS SLOWDOWN [fenced]\n", argv[0]);
		return CANNOT_RUN;
	}
	NEED(prctl(PR_SET_PDEATHSIG, SIGKILL));
	steering = &by_plan;
	read_plan(argv[1]);
	load_symbols();
	prepare_wire();
	prepare_to_play(&scenario);
	alarm(seconds);
	cast_actors(1);
	play_round();
}
