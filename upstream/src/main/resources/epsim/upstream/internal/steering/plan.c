/* ==== Steering: the plan, which is the order of one run of the model. ==== */

enum { KEY_SIZE = 256 };

enum move_kind {
	MOVE_CALL,     /* The thread makes this call, and stops at the numbered switch point, if any. */
	MOVE_AGAIN,    /* The same for a poll or retry within a step, unless the step is over already. */
	MOVE_FINISH,   /* The thread polls and retries until its step is over. */
	MOVE_RESUME,   /* The thread goes on with its call, up to the numbered switch point. */
	MOVE_CHOOSE,   /* The thread's next 'maybe' or 'one-of' takes the numbered option. */
	MOVE_STARVE,   /* The numbered allocation of the thread's next call fails. */
	MOVE_EVENT,    /* Something happens on the wire. */
	MOVE_TIMER,    /* The earliest timeout runs out. */
	MOVE_DIES,
	MOVE_RESTARTS,
	MOVE_ARM,      /* This fault strikes at its next chance. */
	MOVE_SET,      /* This setting has the number as its value, from the start. */
	MOVE_KINDS
};

/* A line of the plan: its kind, a thread or "-", a number, and a text. */
struct move {
	enum move_kind kind;
	char thread[KEY_SIZE];
	int number;
	char text[KEY_SIZE];
	bool taken; /* Only for choices, which each thread takes at its own pace. */
};

static struct move *moves, *next_move, *end_of_moves;

static void read_plan(const char *path)
{
	static const char *const kinds[MOVE_KINDS] = {"call",  "again", "finish", "resume",   "choose", "starve",
						      "event", "timer", "dies",   "restarts", "arm",    "set"};
	char kind[16];
	struct move move = {0};
	size_t count = 0;
	FILE *file = fopen(path, "r");

	need(file ? 0 : -1, path);
	while (fscanf(file, " %15[^\t]\t%255[^\t]\t%d\t%255[^\n]", kind, move.thread, &move.number, move.text) == 4) {
		for (move.kind = 0; move.kind < MOVE_KINDS && strcmp(kinds[move.kind], kind) != 0; move.kind++)
			;
		need(move.kind == MOVE_KINDS ? -FI_EINVAL : 0, path);
		moves = realloc(moves, ++count * sizeof *moves);
		need(moves ? 0 : -FI_ENOMEM, path);
		moves[count - 1] = move;
	}
	need(feof(file) ? 0 : -FI_EINVAL, path);
	fclose(file);
	next_move = moves;
	end_of_moves = moves + count;
}

static int line_of(const struct move *move)
{
	return (int) (move - moves) + 1;
}

static bool starts_with(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) == 0;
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
	/* The model does not say into which AV it inserts a peer that a step is the first to send to. */
	if (starts_with(step, "fi_av_insert"))
		snprintf(key, KEY_SIZE, "fi_av_insert");
	else
		snprintf(key, KEY_SIZE, "%.*s %.*s", function, step, (int) strcspn(object, "#,)"), object);
}

/* The library may need more or fewer of these than the model did. */
static bool is_poll(const char *key)
{
	return starts_with(key, "fi_cq_read") || starts_with(key, "fi_eq_read") || starts_with(key, "fi_cq_sread") ||
	       starts_with(key, "fi_cntr_read");
}

static bool is_call_of(const struct move *move, const char *thread)
{
	return (move->kind == MOVE_CALL || move->kind == MOVE_AGAIN) && strcmp(move->thread, thread) == 0;
}

/* That thread's next call from this move on; NULL if it has none. */
static const struct move *next_call(const struct move *move, const char *thread)
{
	while (move < end_of_moves && !is_call_of(move, thread))
		move++;
	return move < end_of_moves ? move : NULL;
}

/* The same, polls and retries apart. */
static const struct move *next_firm_call(const struct move *move, const char *thread)
{
	while ((move = next_call(move, thread)) && (move->kind == MOVE_AGAIN || is_poll(move->text)))
		move++;
	return move;
}

/* Whether the thread is to stop at some switch point of this call. */
static bool has_stop(const struct move *call)
{
	for (const struct move *move = call + 1; move < end_of_moves && !is_call_of(move, call->thread); move++)
		if (move->kind == MOVE_RESUME && move->number && strcmp(move->thread, call->thread) == 0)
			return true;
	return call->number != 0;
}

static unsigned planned_choice(unsigned bound)
{
	for (struct move *move = moves; bound > 1 && move < end_of_moves; move++) {
		if (move->kind == MOVE_CHOOSE && !move->taken && strcmp(move->thread, self->plan.name) == 0) {
			move->taken = true;
			return (unsigned) move->number % bound;
		}
	}
	return 0;
}
