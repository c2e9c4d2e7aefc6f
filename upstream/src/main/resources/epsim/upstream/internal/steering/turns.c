/* ==== Steering: whose turn it is. The plan decides while it lasts, and then the threads take turns. ==== */

/* How many laps a move may wait before the wire moves unasked, and before the move is given up. */
enum { LAPS_BEFORE_EVENTS = 12, LAPS_BEFORE_GIVING_UP = 60, IDLE_NAP_NS = 200000 };

static int laps_of_move;
/* A thread that runs out of turn, only until its next switch point, since another needs a lock that it may hold. */
static struct steered_thread *borrower;

static void finish_move(void)
{
	next_move++;
	laps_of_move = 0;
	note_progress();
}

static void give_up_move(void)
{
	TELL("cannot follow line %td: %s", next_move - moves + 1, next_move->text);
	finish_move();
}

static struct steered_thread *take_move(struct steered_thread *thread)
{
	thread->stop_at = next_move->number;
	if (next_move->kind == MOVE_CALL)
		thread->move = has_stop(next_move) ? next_move : NULL;
	finish_move();
	return thread;
}

/* Whether its step is one that the model makes without a word, such as opening an endpoint's own AV. */
static bool is_at_unplanned_step(const struct steered_thread *thread)
{
	const char *planned = next_firm_call(next_move, (int) (thread - threads));

	return (!set_up && thread == threads && !planned) || (planned && !is_poll(thread->key) && strcmp(planned, thread->key) != 0);
}

/* A thread that can bring the wanted one on, while it disturbs the plan least. */
static struct steered_thread *helper_of(struct steered_thread *wanted)
{
	for (int i = 1; i <= actor_count; i++) {
		struct steered_thread *other = &threads[(me - threads + i) % actor_count];
		bool in_call = actor_of(other)->in_call;

		if (other == wanted || !can_run(other))
			continue;
		if (other->state == AT_STEP ? is_at_unplanned_step(other) : !in_call)
			return other;
		if (wanted->state == BLOCKED && in_call)
			return borrower = other;
	}
	return NULL;
}

/* The thread to run for the next move, which is a call; NULL if the plan has moved on. */
static struct steered_thread *thread_for_call(struct steered_thread *thread)
{
	const char *later = next_firm_call(next_move + 1, next_move->actor);
	struct steered_thread *helper;

	if (thread->state == AT_STEP && strcmp(thread->key, next_move->text) == 0)
		return take_move(thread);
	if (thread->state == ENDED || (thread->state == AT_STEP && later && strcmp(thread->key, later) == 0) ||
	    ++laps_of_move > LAPS_BEFORE_GIVING_UP * actor_count) {
		if (is_poll(next_move->text))
			finish_move();
		else
			give_up_move();
		return NULL;
	}
	if (can_run(thread) && (thread->state == AT_STEP || thread->state == READY))
		return thread;
	if (laps_of_move > (playing->device ? LAPS_BEFORE_EVENTS * actor_count : 1))
		advance_wire();
	/* The wanted thread and one that it may wait for run by turns. */
	helper = me == thread || !can_run(thread) ? helper_of(thread) : NULL;
	return helper ? helper : can_run(thread) ? thread : NULL;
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
	switch (next_move->kind) {
	case MOVE_CALL:
		return thread_for_call(&threads[next_move->actor]);
	case MOVE_RESUME:
		if (can_run(&threads[next_move->actor]) && threads[next_move->actor].state != AT_STEP)
			return take_move(&threads[next_move->actor]);
		break;
	case MOVE_EVENT:
		if (!follow_event(next_move->text)) {
			give_up_move();
			return NULL;
		}
		break;
	case MOVE_DIES:
	case MOVE_RESTARTS:
		strike_unsteered(next_move->text, next_move->kind == MOVE_RESTARTS);
		break;
	case MOVE_ARM:
		arm_fault(next_move->text);
		break;
	default:
		break;
	}
	finish_move();
	return NULL;
}

/* A thread keeps its turn until it has to wait. */
static struct steered_thread *take_turns(void)
{
	struct steered_thread *next = me;

	if (me->state == READY || me->state == AT_STEP)
		return me;
	if (advance_wire())
		note_progress();
	else
		nanosleep(&(struct timespec){.tv_nsec = IDLE_NAP_NS}, NULL);
	check_for_hang();
	do
		next = &threads[(next - threads + 1) % actor_count];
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
	errno = saved_errno;
}
