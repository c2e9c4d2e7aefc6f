/* ==== Steering: the plan, which is the order of one run of the model. ==== */

enum { KEY_SIZE = 256 };
enum move_kind { MOVE_CALL, MOVE_RESUME, MOVE_CHOOSE, MOVE_EVENT, MOVE_DIES, MOVE_RESTARTS, MOVE_ARM, MOVE_KINDS };

/* A line of the plan: its kind, a thread or "-", a number, and a text. */
struct move {
	enum move_kind kind;
	int actor;
	int number; /* The option of a choice, or the switch point of the call at which the thread stops; 0 for none. */
	bool taken; /* Only for choices, which each thread takes at its own pace. */
	char text[KEY_SIZE];
};

static struct move *moves, *next_move, *end_of_moves;

static int actor_named(const char *name)
{
	for (int i = 0; i < actor_count; i++)
		if (strcmp(actors[i].plan.name, name) == 0)
			return i;
	return -1;
}

static void read_plan(const char *path)
{
	static const char *const kinds[MOVE_KINDS] = {"call", "resume", "choose", "event", "dies", "restarts", "arm"};
	char kind[16], thread[KEY_SIZE];
	struct move move = {0};
	size_t count = 0;
	FILE *file = fopen(path, "r");

	need(file ? 0 : -1, path);
	while (fscanf(file, " %15[^\t]\t%255[^\t]\t%d\t%255[^\n]", kind, thread, &move.number, move.text) == 4) {
		for (move.kind = 0; move.kind < MOVE_KINDS && strcmp(kinds[move.kind], kind) != 0; move.kind++)
			;
		move.actor = actor_named(thread);
		need(move.kind == MOVE_KINDS || (move.kind <= MOVE_CHOOSE && move.actor < 0) ? -FI_EINVAL : 0, path);
		moves = realloc(moves, ++count * sizeof *moves);
		need(moves ? 0 : -FI_ENOMEM, path);
		moves[count - 1] = move;
	}
	need(feof(file) ? 0 : -FI_EINVAL, path);
	fclose(file);
	next_move = moves;
	end_of_moves = moves + count;
}

/* "fi_send(sender.ep#2, 64 bytes)" becomes "fi_send ep", which is all that the model and the program spell alike. */
static void key_of(const char *step, char key[KEY_SIZE])
{
	int function = (int) strcspn(step, "(");
	const char *object = step + function + 1;

	if (!step[function]) {
		snprintf(key, KEY_SIZE, "%s", step);
		return;
	}
	for (const char *at = object; *at && *at != ',' && *at != ')'; at++)
		if (*at == '.')
			object = at + 1;
	snprintf(key, KEY_SIZE, "%.*s %.*s", function, step, (int) strcspn(object, "#,)"), object);
}

/* The library may need more or fewer of these than the model did. */
static bool is_poll(const char *key)
{
	return strncmp(key, "fi_cq_read", 10) == 0 || strncmp(key, "fi_eq_read", 10) == 0 || strncmp(key, "fi_cq_sread", 11) == 0;
}

/* That thread's next call from this move on, polls apart; NULL if it has none. */
static const char *next_firm_call(const struct move *move, int actor)
{
	for (; move < end_of_moves; move++)
		if (move->kind == MOVE_CALL && move->actor == actor && !is_poll(move->text))
			return move->text;
	return NULL;
}

/* Whether the thread is to stop at some switch point of this call. */
static bool has_stop(const struct move *call)
{
	for (const struct move *move = call; move < end_of_moves; move++) {
		if (move->actor != call->actor || move->kind == MOVE_CHOOSE)
			continue;
		if (move != call && move->kind == MOVE_CALL)
			break;
		if (move->number)
			return true;
	}
	return false;
}

static unsigned planned_choice(unsigned bound)
{
	for (struct move *move = moves; bound > 1 && move < end_of_moves; move++) {
		if (move->kind == MOVE_CHOOSE && move->actor == self - actors && !move->taken) {
			move->taken = true;
			return (unsigned) move->number % bound;
		}
	}
	return 0;
}
