/* ==== Steering: whose turn it is. The plan decides while it lasts, and then the threads take turns. ==== */

/* How many laps for each thread a move may wait before things happen unasked, and before the move is given up. */
enum { LAPS_BEFORE_SOCKETS = 1, LAPS_BEFORE_DEVICE = 12, LAPS_BEFORE_GIVING_UP = 60, MOST_TOLD_PLACES = 300 };

enum { MOST_OWED_EVENTS = 64 };

static struct owed_event {
	const struct move *move;
	bool happened_once;
} owed_events[MOST_OWED_EVENTS];
static int owed_count, laps_of_move;
/* A thread that runs out of turn, only until its next switch point, since another needs a lock that it may hold. */
static struct steered_thread *borrower;

static struct steered_thread *finish_move(void)
{
	next_move++;
	laps_of_move = 0;
	note_progress();
	return NULL;
}

static void tell_not_followed(const struct move *move)
{
	TELL("cannot follow line %d: %s", line_of(move), move->text);
}

static struct steered_thread *give_up_move(void)
{
	tell_not_followed(next_move);
	return finish_move();
}

static struct steered_thread *take_move(struct steered_thread *thread)
{
	thread->stop_at = next_move->number;
	if (next_move->kind != MOVE_RESUME) {
		thread->points = thread->empty_polls = 0;
		thread->stopping = has_stop(next_move) ? next_move : NULL;
		thread->starving = thread->end_starving = next_move;
		while (thread->starving > moves && thread->starving[-1].kind == MOVE_STARVE)
			thread->starving--;
	}
	finish_move();
	return thread;
}

/* Whether its step is one that the model makes without a word, such as fi_getinfo, or a retry that it did not need. */
static bool is_at_unplanned_step(const struct steered_thread *thread)
{
	const struct move *planned = next_firm_call(next_move, name_of(thread));

	if (!planned)
		return !set_up && thread == threads;
	return !is_poll(thread->key) && !thread->actor->repeating && strcmp(planned->text, thread->key) != 0;
}

/* A thread that can bring the wanted one on, while it disturbs the plan least. */
static struct steered_thread *helper_of(struct steered_thread *wanted, bool overdue)
{
	for (int i = 0; i < thread_count; i++) {
		struct steered_thread *other = thread_after(wanted, 1 + (laps_of_move / 2 + i) % thread_count);

		if (other == wanted || !can_run(other))
			continue;
		if (other->state == AT_STEP ? is_at_unplanned_step(other) : !other->actor->in_call)
			return other;
		if (wanted->state == BLOCKED && other->actor->in_call)
			return borrower = other;
		if (overdue && other->function)
			return other;
	}
	return NULL;
}

/* The thread is not yet where the next move needs it. It and one that it may wait for run by turns. */
static struct steered_thread *bring_on(struct steered_thread *thread)
{
	bool overdue = laps_of_move > (playing->device ? LAPS_BEFORE_DEVICE : LAPS_BEFORE_SOCKETS) * thread_count;
	struct steered_thread *helper;

	if (can_run(thread) && (thread->state == READY || (thread->state == AT_STEP && !thread->actor->repeating)))
		return thread;
	if (overdue) {
		advance_wire();
		now += MILLISECOND;
	}
	helper = laps_of_move % 2 == 0 || !can_run(thread) ? helper_of(thread, overdue) : NULL;
	return helper ? helper : can_run(thread) ? thread : NULL;
}

static bool is_out_of_laps(void)
{
	return ++laps_of_move > LAPS_BEFORE_GIVING_UP * thread_count;
}

static bool is_at(const struct steered_thread *thread, const struct move *call)
{
	return call && thread->state == AT_STEP && strcmp(thread->key, call->text) == 0 &&
	       thread->actor->repeating == (call->kind == MOVE_AGAIN);
}

/* These three give the thread to run for the next move; NULL if the plan has moved on. */
static struct steered_thread *thread_for_call(struct steered_thread *thread)
{
	if (is_at(thread, next_move) || (thread->function && thread->state != ENDED))
		return take_move(thread);
	if (thread->state == ENDED || is_at(thread, next_firm_call(next_move + 1, next_move->thread)) || is_out_of_laps())
		return is_poll(next_move->text) || strcmp(next_move->text, "ends") == 0 ? finish_move() : give_up_move();
	return bring_on(thread);
}

static struct steered_thread *thread_for_repetition(struct steered_thread *thread)
{
	bool is_elsewhere = !thread->actor->repeating &&
			    (thread->state == AT_STEP || (thread->state == WAITING && laps_of_move > 0));

	if (is_at(thread, next_move))
		return take_move(thread);
	return thread->state == ENDED || is_elsewhere || is_out_of_laps() ? finish_move() : bring_on(thread);
}

static struct steered_thread *thread_to_finish(struct steered_thread *thread)
{
	if (thread->state == ENDED || !thread->actor->repeating)
		return finish_move();
	return is_out_of_laps() ? give_up_move() : bring_on(thread);
}

static bool is_any_thread_stopped(void)
{
	for (int i = 0; i < thread_count; i++)
		if (threads[i].state == READY && threads[i].actor->in_call)
			return true;
	return false;
}

static bool comes_again(const struct move *event)
{
	for (const struct move *move = event + 1; move < end_of_moves; move++)
		if (move->kind == MOVE_EVENT && strcmp(move->text, event->text) == 0)
			return true;
	return false;
}

/*
 * A thread may have stopped a little before it sends the packet, or posts the buffer without which the packet has to
 * come again. So the event is owed until the calls that are stopped have ended.
 */
static struct steered_thread *make_event(void)
{
	bool happened = follow_event(next_move->text);

	if (!playing->device || !is_any_thread_stopped() || owed_count == MOST_OWED_EVENTS)
		return happened ? finish_move() : give_up_move();
	if (!happened)
		TELL("puts off line %d: %s", line_of(next_move), next_move->text);
	if (!happened || !comes_again(next_move))
		owed_events[owed_count++] = (struct owed_event){next_move, happened};
	return finish_move();
}

static void make_owed_events(bool last_chance)
{
	int left = 0;

	for (struct owed_event *event = owed_events; event < owed_events + owed_count; event++) {
		if (follow_event(event->move->text))
			continue;
		if (!last_chance)
			owed_events[left++] = *event;
		else if (!event->happened_once)
			tell_not_followed(event->move);
	}
	owed_count = left;
}

static void strike_unsteered(const char *peer, bool restart)
{
	struct steered_thread *thread = me;

	me = NULL;
	strike(peer, restart);
	me = thread;
}

/* Makes the next move. Returns the thread that is to run for it, if it is a thread's. */
static struct steered_thread *follow_plan(void)
{
	struct steered_thread *thread = thread_named(next_move->thread);

	switch (next_move->kind) {
	case MOVE_CALL:
		return thread ? thread_for_call(thread) : give_up_move();
	case MOVE_AGAIN:
		return thread ? thread_for_repetition(thread) : give_up_move();
	case MOVE_FINISH:
		return thread ? thread_to_finish(thread) : give_up_move();
	case MOVE_RESUME:
		return thread && can_run(thread) && thread->state != AT_STEP ? take_move(thread) : finish_move();
	case MOVE_EVENT:
		return make_event();
	case MOVE_TIMER:
		let_earliest_timeout_run_out();
		return finish_move();
	case MOVE_DIES:
	case MOVE_RESTARTS:
		strike_unsteered(next_move->text, next_move->kind == MOVE_RESTARTS);
		return finish_move();
	case MOVE_ARM:
		return arm_fault(next_move->text) ? finish_move() : give_up_move();
	default:
		return finish_move();
	}
}

/* A thread keeps its turn until it has to wait. */
static struct steered_thread *take_turns(void)
{
	struct steered_thread *next = me;

	if (me->state == READY || me->state == AT_STEP)
		return me;
	if (advance_wire())
		note_progress();
	check_for_hang();
	do
		next = thread_after(next, 1);
	while (!can_run(next));
	return next;
}

static void await_turn(void)
{
	while (sem_wait(&me->turn) != 0)
		;
}

/* Lets whatever is next happen, and returns when it is this thread's turn again. */
static void offer_turn(enum thread_state state)
{
	struct steered_thread *next = NULL;
	int saved_errno = errno;

	me->state = state;
	borrower = NULL;
	while (!next && next_move < end_of_moves)
		next = follow_plan();
	if (!next)
		next = take_turns();
	if (next != me) {
		sem_post(&next->turn);
		if (state == ENDED)
			return;
		await_turn();
	}
	note_not_spinning();
	me->state = READY;
	if (state != WAITING)
		tell_who_runs();
	errno = saved_errno;
}

static void switch_point(const char *what)
{
	if (!is_in_library())
		return;
	check_pools();
	make_owed_events(false);
	if (++me->points <= MOST_TOLD_PLACES && me->stopping)
		print_place(me->stopping, me->points, what);
	if (me->points == me->stop_at || me == borrower)
		offer_turn(READY);
}

static void wait_in_library(enum thread_state state)
{
	take_stack(&me->waits_at);
	offer_turn(state);
}
