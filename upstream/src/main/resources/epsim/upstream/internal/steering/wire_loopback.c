/* ==== Steering: sockets. The kernel delivers at once, so the peers are held still, and a long write goes in two parts. ==== */

#include <sys/uio.h>

enum { MOST_FILES = 4096 };
/* Room for the providers' headers, and the longest message that outlives a sender that is killed. */
enum { HEADER_ROOM = 256, FIRST_SEND_BUFFER = 16384 };

/* More make each run slow, and tcp refuses a request for as many as rxm has by default. */
enum { MOST_RXM_BUFFERS = 128 };

/* Of this process. A write that was cut short keeps its socket full until the host's next event. */
static struct cut_write {
	bool open;
	unsigned events;
} cuts[MOST_FILES];

static size_t longest_write;
static bool next_write_is_cut, next_listen_fails;

static ssize_t write_in_parts(int socket, struct msghdr message, int flags)
{
	struct cut_write *cut = &cuts[socket % MOST_FILES];
	struct iovec parts[message.msg_iovlen + 1];
	size_t size = 0, room;
	ssize_t written;

	switch_point("send");
	if (cut->open && cut->events == this_host->events) {
		errno = EAGAIN;
		return -1;
	}
	for (size_t i = 0; i < message.msg_iovlen; i++)
		size += message.msg_iov[i].iov_len;
	room = size;
	if (!cut->open && next_write_is_cut)
		room = size - 1;
	else if (!cut->open && !eager && size > longest_write + HEADER_ROOM && !(this_host->is_dying && size <= FIRST_SEND_BUFFER))
		room = longest_write;
	if (room < size) {
		*cut = (struct cut_write){true, this_host->events};
		next_write_is_cut = false;
	}
	for (size_t i = 0; i < message.msg_iovlen; room -= parts[i++].iov_len) {
		parts[i] = message.msg_iov[i];
		parts[i].iov_len = parts[i].iov_len < room ? parts[i].iov_len : room;
	}
	message.msg_iov = parts;
	written = sendmsg(socket, &message, flags);
	if (written == (ssize_t) size)
		cut->open = false;
	if (written > 0)
		this_host->written += (size_t) written;
	return written;
}

static ssize_t steered_sendmsg(int socket, const struct msghdr *message, int flags)
{
	return this_host ? write_in_parts(socket, *message, flags) : sendmsg(socket, message, flags);
}

static ssize_t steered_send(int socket, const void *bytes, size_t size, int flags)
{
	return steered_sendmsg(socket, &(struct msghdr){.msg_iov = &(struct iovec){(void *) bytes, size}, .msg_iovlen = 1}, flags);
}

/* No peer may dial a port that the application has given up, since a stranger may get it. */
static void forget_listener(int file)
{
	struct steered_thread *thread = me;
	struct sockaddr_in address = {0};
	int listens = 0;

	if (getsockopt(file, SOL_SOCKET, SO_ACCEPTCONN, &listens, &(socklen_t){sizeof listens}) != 0 || !listens)
		return;
	NEED(getsockname(file, (struct sockaddr *) &address, &(socklen_t){sizeof address}));
	me = NULL;
	for (struct object *it = newest_object; it; it = it->older)
		if ((it->kind == LISTENER || (it->kind == ENDPOINT && !it->ticket)) && it->address.in.sin_port == address.sin_port)
			forget_address(it);
	me = thread;
}

static int steered_close(int file)
{
	if (me)
		forget_listener(file);
	cuts[(unsigned) file % MOST_FILES].open = false;
	return close(file);
}

static int steered_listen(int socket, int backlog)
{
	if (!next_listen_fails)
		return listen(socket, backlog);
	next_listen_fails = false;
	errno = EADDRINUSE;
	return -1;
}

/* Before libfabric starts and the peers are forked. */
static void prepare_wire(void)
{
	int buffers = setting("receive-buffers", MOST_RXM_BUFFERS);

	prepare_hosts();
	longest_write = (size_t) setting("segment-size", INT32_MAX);
	/* Otherwise the clock decides whether a read of rxm's CQ looks at connection events. */
	setenv("FI_OFI_RXM_CM_PROGRESS_INTERVAL", "0", 1);
	setenv("FI_OFI_RXM_MSG_RX_SIZE", text("%d", buffers < MOST_RXM_BUFFERS ? buffers : MOST_RXM_BUFFERS), 1);
	REDIRECT(send);
	REDIRECT(sendmsg);
	REDIRECT(close);
	REDIRECT(listen);
}

static void take_over_wire(void)
{
	this_host = hosts;
	longest_write = (size_t) setting("socket-buffer", INT32_MAX);
}

/* In the model it has answered all that it was sent, and only the rest of a long message is lost. */
static void before_death(int number)
{
	struct held_host *host = &hosts[number];

	host->is_dying = true;
	let_run(&peers[number - 1], false);
	host->is_dying = host->is_resting = false;
}

static bool arm_fault(const char *name)
{
	if (strcmp(name, "listen-fails") == 0)
		return next_listen_fails = true;
	return strcmp(name, "receiver-not-ready") == 0 && (next_write_is_cut = true);
}
