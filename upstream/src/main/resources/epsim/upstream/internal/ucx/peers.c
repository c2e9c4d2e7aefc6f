/* ==== Peers: a process each, which runs only when it is told to. That keeps the order in this program's hands. ==== */

enum { MOST_ADDRESS_BYTES = 2048, MOST_KEY_BYTES = 256, MOST_SOCKETS = 4096, MOST_WORKERS = 16 };
enum { IDLE_POLLS = 4, IDLE_MICROSECONDS = 250 };

struct command {
	enum { RUN, SEND_TAGGED, SEND_ACTIVE } verb;
	int id, size;
	/* The receiving worker: its number in this program, and its address. */
	int worker;
	char address[MOST_ADDRESS_BYTES];
};

struct greeting {
	char address[MOST_ADDRESS_BYTES], key[MOST_KEY_BYTES];
	uint64_t region;
};

struct peer {
	const char *name;
	/* 0 once it is dead. */
	pid_t pid;
	int channel;
	struct greeting greeting;
};

static struct peer *peers;
/* By socket: the messages that it has taken since the peers last ran. */
static int in_flight[MOST_SOCKETS];

static void copy_address(ucp_worker_h worker, char *copy)
{
	ucp_address_t *address;
	size_t size;

	NEED(ucp_worker_get_address(worker, &address, &size) == UCS_OK && size <= MOST_ADDRESS_BYTES);
	memcpy(copy, address, size);
	ucp_worker_release_address(worker, address);
}

static void ignore_error(void *argument, ucp_ep_h ep, ucs_status_t status)
{
	(void) argument, (void) ep, (void) status;
}

static ucs_status_t ignore_message(void *argument, const void *header, size_t header_size, void *data, size_t size,
				   const ucp_am_recv_param_t *parameters)
{
	(void) argument, (void) header, (void) header_size, (void) data, (void) size, (void) parameters;
	return UCS_OK;
}

static void obey(ucp_worker_h worker, const struct command *command)
{
	static ucp_ep_h eps[MOST_WORKERS];
	ucp_ep_h *ep = &eps[command->worker];

	if (command->verb == RUN) {
		/* UCX accepts connections on a thread of its own, which needs a moment. */
		for (int idle = 0; idle < IDLE_POLLS; idle = ucp_worker_progress(worker) ? 0 : idle + 1)
			if (idle)
				usleep(IDLE_MICROSECONDS);
	} else {
		NEED(*ep || open_endpoint(worker, command->address, (ucp_err_handler_t){.cb = ignore_error}, ep) == UCS_OK);
		if (command->verb == SEND_TAGGED)
			ucp_tag_send_nbx(*ep, outgoing, (size_t) command->size, TAG, NO_PARAMETERS);
		else
			ucp_am_send_nbx(*ep, (unsigned) command->id, NULL, 0, outgoing, (size_t) command->size,
					WITH_FLAGS(UCP_AM_SEND_FLAG_EAGER));
	}
}

/* The life of a peer, whose standard input is its channel. */
static int serve(void)
{
	struct greeting greeting = {.region = (uintptr_t) incoming};
	struct command command;
	ucp_context_h context;
	ucp_worker_h worker;
	ucp_mem_h memory;
	size_t key_size;
	void *key;

	NEED(open_context(false, &context) == UCS_OK);
	NEED(ucp_worker_create(context, &(ucp_worker_params_t){.field_mask = 0}, &worker) == UCS_OK);
	NEED(set_handler(worker, 0, false, ignore_message, NULL) == UCS_OK);
	NEED(ucp_mem_map(context, &(ucp_mem_map_params_t){
		.field_mask = UCP_MEM_MAP_PARAM_FIELD_ADDRESS | UCP_MEM_MAP_PARAM_FIELD_LENGTH,
		.address = incoming, .length = sizeof incoming}, &memory) == UCS_OK);
	NEED(ucp_rkey_pack(context, memory, &key, &key_size) == UCS_OK && key_size <= MOST_KEY_BYTES);
	memcpy(greeting.key, key, key_size);
	copy_address(worker, greeting.address);
	NEED(write(STDIN_FILENO, &greeting, sizeof greeting) == sizeof greeting);
	while (read(STDIN_FILENO, &command, sizeof command) == sizeof command) {
		obey(worker, &command);
		NEED(write(STDIN_FILENO, "", 1) == 1);
	}
	_exit(PASSED);
}

/* A peer is this program run anew, so that a memory checker does not follow it. */
static void start_peer(struct peer *peer, const char *program)
{
	int ends[2];

	NEED(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0);
	NEED((peer->pid = fork()) >= 0);
	if (peer->pid == 0) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		dup2(ends[1], STDIN_FILENO);
		execlp(program, program, "peer", NULL);
		give_up("the program can start itself");
	}
	close(ends[1]);
	peer->channel = ends[0];
	NEED(read(peer->channel, &peer->greeting, sizeof peer->greeting) == sizeof peer->greeting);
}

static void start_peers(const char *program)
{
	size_t count = 0;

	while (scenario.peers[count])
		count++;
	peers = allocate((count + 1) * sizeof *peers);
	for (size_t i = 0; i < count; i++) {
		peers[i].name = scenario.peers[i];
		start_peer(&peers[i], program);
	}
}

static struct peer *peer_named(const char *name)
{
	struct peer *peer = peers;

	while (strcmp(peer->name, name) != 0)
		peer++;
	return peer;
}

static void tell_peer(struct peer *peer, const struct command *command)
{
	char done;

	if (peer->pid) {
		NEED(write(peer->channel, command, sizeof *command) == sizeof *command);
		NEED(read(peer->channel, &done, 1) == 1);
	}
}

static void run_peers(void)
{
	for (struct peer *peer = peers; peer->name; peer++)
		tell_peer(peer, &(struct command){.verb = RUN});
	memset(in_flight, 0, sizeof in_flight);
}

void kill_peer(const char *name)
{
	struct peer *peer = peer_named(name);

	if (peer->pid) {
		TELL("%s dies", name);
		kill(peer->pid, SIGKILL);
		waitpid(peer->pid, NULL, 0);
		peer->pid = 0;
	}
}

/* Each seed has its own odds, in percent, that the peers run and that one dies at each moment. */
static int eagerness, mortality;

static void let_a_moment_pass(void)
{
	for (const char *const *mortal = scenario.mortals; *mortal; mortal++)
		if (choose(100) < mortality)
			kill_peer(*mortal);
	if (choose(100) < eagerness)
		run_peers();
}

/*
 * A real socket takes hundreds of messages, and the model's as many as the setting send-queue. So the two functions with
 * which UCX sends are replaced by ones that say "full" as early. UCX sends the packets that make a connection in a loop
 * that waits for nothing else, so those always pass. They begin with this id or with a magic number.
 */
enum { CONNECTION_ID = UCT_AM_ID_MAX, FIRST_BYTE_OF_MAGIC = 0x78 };

static bool is_full(int socket, const unsigned char *message)
{
	if (!peers || socket >= MOST_SOCKETS || !pthread_equal(pthread_self(), running) || *message == CONNECTION_ID ||
	    *message == FIRST_BYTE_OF_MAGIC)
		return false;
	if (in_flight[socket] >= scenario.send_queue) {
		errno = EAGAIN;
		return true;
	}
	in_flight[socket]++;
	return false;
}

ssize_t send(int socket, const void *message, size_t size, int flags)
{
	return size && is_full(socket, message) ? -1 : syscall(SYS_sendto, socket, message, size, flags, NULL, 0);
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags)
{
	bool has_header = !message->msg_name && message->msg_iovlen && message->msg_iov->iov_len;

	return has_header && is_full(socket, message->msg_iov->iov_base) ? -1 : syscall(SYS_sendmsg, socket, message, flags);
}
