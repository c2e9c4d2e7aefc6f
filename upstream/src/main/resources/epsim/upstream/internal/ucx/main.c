/* ==== One run. Usage: reproducer [SEED [SLOWDOWN]] ==== */

int main(int count, char **arguments)
{
	static const int eagernesses[] = {90, 0, 50, 15}, mortalities[] = {3, 10, 25};
	unsigned long seed = count > 1 ? strtoul(arguments[1], NULL, 10) : 1;

	/* Nothing leaves this machine, whatever the environment says. */
	setenv("UCX_TLS", "tcp", true);
	setenv("UCX_NET_DEVICES", "lo", true);
	if (count > 1 && strcmp(arguments[1], "peer") == 0)
		return serve();
	if (count > 2)
		NEED((slowdown = atoi(arguments[2])) > 0);
	/* UCX logs to standard output, and its warnings must not be lost in a crash. */
	setvbuf(stdout, NULL, _IONBF, 0);
	seed_choices(seed);
	eagerness = eagernesses[(seed - 1) % (sizeof eagernesses / sizeof *eagernesses)];
	mortality = mortalities[(seed - 1) % (sizeof mortalities / sizeof *mortalities)];

	running = pthread_self();
	start_peers(arguments[0]);
	for (const char *const *variable = scenario.environment; *variable; variable += 2)
		setenv(variable[0], variable[1], true);
	start_watching();
	pthread_mutex_lock(&baton);
	scenario.setup();
	run_threads();
	scenario.teardown();
	setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = 0}, NULL);
	for (struct peer *peer = peers; peer->name; peer++)
		kill_peer(peer->name);
	return PASSED;
}
