/* ==== Rounds. Each is a new process with a time limit. ==== */

enum { MOST_ROUNDS = 1000000, MOST_SECONDS = 1000000, DEFAULT_SECONDS = 30 };

static void *act(void *actor)
{
	self = actor;
	STEER(thread_begins);
	/* A scheduler makes the faults strike itself. */
	if (self->plan.steps && !(steering && self->plan.role == FAULT)) {
		self->plan.steps();
		STEER(step_begins, "ends");
	}
	self->ended = true;
	STEER(thread_ends);
	return NULL;
}

static void start_all(enum role role)
{
	for (int i = 0; i < actor_count; i++)
		if (actors[i].plan.role == role)
			NEED(-pthread_create(&actors[i].thread, NULL, act, &actors[i]));
}

static void join_all(enum role role)
{
	for (int i = 0; i < actor_count; i++) {
		if (actors[i].plan.role != role)
			continue;
		while (steering && !actors[i].ended)
			idle();
		pthread_join(actors[i].thread, NULL);
	}
}

static void play_round(void)
{
	self = actors;
	byte_checks = mapped(sizeof *byte_checks, MAP_SHARED);
	create_network();
	peers = zeroed((size_t) actor_count, sizeof *peers);
	for (int i = 0; i < actor_count; i++)
		if (actors[i].plan.role == PEER)
			create_peer(&peers[peer_count++], actors[i].plan.name);
	open_fabric(0, "the application");
	if (steering)
		steering->start();
	else
		start_network(random_below(RAND_MAX));
	start_all(PEER);
	start_all(FAULT);
	playing->setup();
	set_up = true;
	start_all(THREAD);
	join_all(THREAD);
	playing->teardown();
	torn_down = true;
	join_all(PEER);
	join_all(FAULT);
	close_what_is_open();
	let_peers_finish();
	STEER(round_ends);
	_exit(byte_checks->failed ? FAILED : PASSED);
}

static void cast_actors(unsigned round)
{
	int threads = 0;

	for (int i = 0; i < actor_count; i++) {
		struct actor_plan plan = i == 0 ? (struct actor_plan){MAIN, "main", NULL} : playing->actors[i - 1];

		actors[i] = (struct actor){.plan = plan, .random = (round * 7919 + (unsigned) i) * 2654435761U};
		threads += plan.role == THREAD;
	}
	concurrent = threads > 1;
}

static int report(unsigned round, int status)
{
	bool timed_out = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;

	if (WIFEXITED(status) && WEXITSTATUS(status) == PASSED) {
		printf("round %u: passed\n", round);
		return PASSED;
	}
	for (struct actor *actor = actors; actor < actors + actor_count; actor++)
		if (actor->in_call || (timed_out && actor->call[0] && !actor->ended))
			printf("%s: %s %s\n", actor->plan.name, actor->in_call ? "was in" : "last called", actor->call);
	if (timed_out)
		printf("round %u: timed out\n", round);
	else if (WIFSIGNALED(status))
		printf("round %u: crashed: %s\n", round, strsignal(WTERMSIG(status)));
	else
		printf("round %u: failed with status %d\n", round, WEXITSTATUS(status));
	return WIFEXITED(status) && WEXITSTATUS(status) == CANNOT_RUN ? CANNOT_RUN : FAILED;
}

static int run_round(unsigned round, unsigned seconds)
{
	pid_t process;
	int status;

	cast_actors(round);
	process = fork_child();
	if (process == 0) {
		alarm(seconds);
		play_round();
	}
	NEED(waitpid(process, &status, 0));
	/* The peers die with the round, and fall to this process. */
	while (wait(NULL) > 0)
		;
	return report(round, status);
}

static void prepare_process(void)
{
	setvbuf(stdout, NULL, _IOLBF, 0);
	NEED(prctl(PR_SET_CHILD_SUBREAPER, 1));
	signal(SIGPIPE, SIG_IGN);
	signal(SIGALRM, SIG_DFL);
#ifndef __SANITIZE_ADDRESS__
	/* Some builds of libfabric load a library that turns a crash into an exit. */
	signal(SIGSEGV, SIG_DFL);
	signal(SIGBUS, SIG_DFL);
	signal(SIGABRT, SIG_DFL);
#endif
}

/* Returns 0 if it is no number from 1 to the most. */
static unsigned number(const char *word, unsigned long most)
{
	char *end;
	unsigned long value = strtoul(word, &end, 10);

	return *end || value > most ? 0 : (unsigned) value;
}

static void prepare_to_play(const struct scenario *scenario)
{
	playing = scenario;
	prepare_process();
	choose_provider();
	for (actor_count = 1; scenario->actors[actor_count - 1].name; actor_count++)
		;
	actors = mapped((size_t) actor_count * sizeof *actors, MAP_SHARED);
}

int play(const struct scenario *scenario, int argc, char **argv)
{
	unsigned rounds = argc > 1 ? number(argv[1], MOST_ROUNDS) : 1;
	unsigned seconds = argc > 2 ? number(argv[2], MOST_SECONDS) : DEFAULT_SECONDS;
	int result = PASSED;

	if (argc > 3 || !rounds || !seconds) {
		fprintf(stderr, "usage: %s [ROUNDS [SECONDS]], each from 1 to %d\n", argv[0], MOST_ROUNDS);
		return CANNOT_RUN;
	}
	prepare_to_play(scenario);
	for (unsigned round = 1; round <= rounds && result == PASSED; round++)
		result = run_round(round, seconds);
	return result;
}
