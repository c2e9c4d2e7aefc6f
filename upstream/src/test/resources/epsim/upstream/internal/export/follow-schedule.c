/* Steers a single-threaded program by schedule.txt: a line for each of the model's events, and "call" for each call. */

static void show_wait(const char *wanted)
{
	struct soft_efa_event events[16];
	size_t count = soft_efa_pending(events, 16);

	printf("waiting for %s\n", wanted);
	for (size_t i = 0; i < count && i < 16; i++)
		printf("  pending: %s\n", events[i].name);
}

static void follow_schedule(const char *call)
{
	static FILE *schedule;
	char line[SOFT_EFA_NAME_SIZE];

	if (!strstr(call, "send(") && !strstr(call, "recv(") && !strstr(call, "fi_cq_read(") && !strstr(call, "fi_close("))
		return;
	if (!schedule)
		schedule = fopen("schedule.txt", "r");
	while (fscanf(schedule, " %255[^\n]", line) == 1 && strcmp(line, "call") != 0) {
		/* A thread of the program tells the peer to send, so that packet may take a while. */
		for (bool told = false; !soft_efa_follow(line); told = true, sleep_us(1000))
			if (!told)
				show_wait(line);
		printf("followed %s\n", line);
	}
}
