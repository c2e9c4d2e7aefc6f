/* ==== A peer's process. It accepts connections, swallows messages, answers reads, and sends when told to. ==== */

/* A long message holds its receive until the sender polls, so a peer keeps many posted. */
enum { PEER_KEY = 1, PEER_RECEIVES = 128 };

struct peer {
	const char *name;
	struct sockaddr_in rdm_address, msg_address;
	int control[2], orders[2]; /* Socket pairs; the application has the first end of each. */
	pthread_mutex_t fate;
	pid_t process;
	atomic_int life; /* Odd while it is alive, and different after each death or restart. */
};

/* Send a message to an endpoint of the application or, as that closes, stop trying to. */
struct order {
	struct order *next;
	int life;
	bool forget, connected;
	struct sockaddr_in to;
	struct peer_send_step message;
};

/* The peer's RDM endpoint, or its end of a connection. It is the context of its untagged receives. */
struct link {
	struct link *older;
	struct fid_ep *ep;
	in_port_t remote_port;
};

struct side {
	struct fi_info *info;
	struct fid_domain *domain;
	struct fid_cq *cq;
};

static struct {
	struct side rdm, msg;
	struct fid_av *av;
	struct fid_eq *eq;
	struct link endpoint, *connections;
	struct order *unsent;
	char *scratch, tagged_context;
	fi_addr_t known[1 << 16]; /* By port: the address in the AV, plus one. */
} remote;

static void peer_receive(struct link *link)
{
	if (link->ep)
		fi_recv(link->ep, remote.scratch, playing->largest_transfer, NULL, FI_ADDR_UNSPEC, link);
}

static void peer_receive_tagged(void)
{
	fi_trecv(remote.endpoint.ep, remote.scratch, playing->largest_transfer, NULL, FI_ADDR_UNSPEC, 0, ~0ULL,
		 &remote.tagged_context);
}

static void peer_open_side(struct side *side, enum endpoint_type type, struct sockaddr_in address)
{
	struct fid_mr *region;

	NEED(get_info((struct domain_step){.type = type}, ntohs(address.sin_port), &side->info));
	NEED(fi_domain(fabric, side->info, &side->domain, NULL));
	NEED(fi_cq_open(side->domain, &(struct fi_cq_attr){.format = FI_CQ_FORMAT_CONTEXT}, &side->cq, NULL));
	NEED(fi_mr_reg(side->domain, remote.scratch, playing->largest_transfer, FI_REMOTE_READ, 0, PEER_KEY, 0, &region,
		       NULL));
}

static void peer_open_link(struct link *link, struct side *side, struct fi_info *info, struct fid *av_or_eq)
{
	NEED(fi_endpoint(side->domain, info, &link->ep, link));
	NEED(fi_ep_bind(link->ep, &side->cq->fid, FI_TRANSMIT | FI_RECV));
	NEED(fi_ep_bind(link->ep, av_or_eq, 0));
	NEED(fi_enable(link->ep));
	for (int i = 0; i < PEER_RECEIVES; i++)
		peer_receive(link);
}

static void peer_listen(struct peer *peer)
{
	int types = playing->endpoint_types;
	struct fid_pep *listener;

	if (types & RDM_IF_OFFERED)
		types |= rdm_offered ? RDM : MSG;
	remote.scratch = zeroed(playing->largest_transfer, 1);
	open_fabric();
	if (types & RDM) {
		peer_open_side(&remote.rdm, RDM, peer->rdm_address);
		NEED(fi_av_open(remote.rdm.domain, &(struct fi_av_attr){.type = FI_AV_TABLE}, &remote.av, NULL));
		peer_open_link(&remote.endpoint, &remote.rdm, remote.rdm.info, &remote.av->fid);
		for (int i = 0; i < PEER_RECEIVES; i++)
			peer_receive_tagged();
	}
	if (types & MSG) {
		peer_open_side(&remote.msg, MSG, peer->msg_address);
		NEED(fi_eq_open(fabric, &(struct fi_eq_attr){.wait_obj = FI_WAIT_UNSPEC}, &remote.eq, NULL));
		NEED(fi_passive_ep(fabric, remote.msg.info, &listener, NULL));
		NEED(fi_pep_bind(listener, &remote.eq->fid, 0));
		NEED(fi_listen(listener));
	}
}

/* This and the next two return whether there was something to do. */
static bool peer_read_cq(struct fid_cq *cq)
{
	struct fi_cq_err_entry entry = {0};
	ssize_t result = cq ? fi_cq_read(cq, &entry, 1) : -FI_EAGAIN;

	if (result == -FI_EAVAIL)
		result = fi_cq_readerr(cq, &entry, 0);
	if (entry.op_context == &remote.tagged_context)
		peer_receive_tagged();
	else if (entry.op_context && (!entry.err || entry.op_context == &remote.endpoint))
		peer_receive(entry.op_context);
	return result > 0;
}

static bool peer_read_eq(void)
{
	struct fi_eq_cm_entry entry;
	struct sockaddr_in address;
	struct link *link;
	uint32_t event;
	ssize_t result = remote.eq ? fi_eq_read(remote.eq, &event, &entry, sizeof entry, 0) : -FI_EAGAIN;

	if (result == -FI_EAVAIL)
		return fi_eq_readerr(remote.eq, &(struct fi_eq_err_entry){0}, 0) > 0;
	if (result < 0)
		return false;
	if (event == FI_CONNREQ) {
		link = zeroed(1, sizeof *link);
		link->older = remote.connections;
		remote.connections = link;
		peer_open_link(link, &remote.msg, entry.info, &remote.eq->fid);
		fi_accept(link->ep, NULL, 0);
		return true;
	}
	for (link = remote.connections; link && (!link->ep || &link->ep->fid != entry.fid); link = link->older)
		;
	if (link && event == FI_SHUTDOWN) {
		fi_close(&link->ep->fid);
		link->ep = NULL;
	} else if (link && fi_getpeer(link->ep, &address, &(size_t){sizeof address}) == 0) {
		link->remote_port = address.sin_port;
	}
	return true;
}

static bool peer_try_to_send(const struct order *order)
{
	struct link *link = order->connected ? remote.connections : &remote.endpoint;
	fi_addr_t *known = &remote.known[order->to.sin_port], to = FI_ADDR_UNSPEC;
	const struct peer_send_step *message = &order->message;

	while (order->connected && link && link->remote_port != order->to.sin_port)
		link = link->older;
	if (!link || !link->ep)
		return link != NULL;
	if (!order->connected) {
		if (!*known && NEED(fi_av_insert(remote.av, &order->to, 1, &to, 0, NULL)))
			*known = to + 1;
		to = *known - 1;
	}
	return -FI_EAGAIN != (message->tagged
				      ? fi_tsend(link->ep, remote.scratch, message->size, NULL, to, message->tag, NULL)
				      : fi_send(link->ep, remote.scratch, message->size, NULL, to, NULL));
}

/* Messages to one endpoint keep their order, and do not hold up those to another. */
static void peer_send_what_it_can(void)
{
	for (struct order **place = &remote.unsent, *order, *first; (order = *place);) {
		for (first = remote.unsent; first->to.sin_port != order->to.sin_port; first = first->next)
			;
		if (order->forget || (first == order && peer_try_to_send(order))) {
			*place = order->next;
			free(order);
		} else {
			place = &order->next;
		}
	}
}

static void peer_take_orders(struct peer *peer, int life)
{
	struct order order, **place;

	while (recv(peer->orders[1], &order, sizeof order, MSG_DONTWAIT) == sizeof order) {
		if (order.life != life)
			continue;
		for (place = &remote.unsent; *place; place = &(*place)->next)
			(*place)->forget |= order.forget && (*place)->to.sin_port == order.to.sin_port;
		*place = memcpy(zeroed(1, sizeof order), &order, sizeof order);
	}
}

static void peer_serve(struct peer *peer, int life)
{
	peer_listen(peer);
	NEED(write(peer->control[1], &(pid_t){getpid()}, sizeof(pid_t)));
	for (;;) {
		bool busy;

		peer_take_orders(peer, life);
		peer_send_what_it_can();
		busy = peer_read_eq();
		busy |= peer_read_cq(remote.rdm.cq);
		busy |= peer_read_cq(remote.msg.cq);
		poll(&(struct pollfd){.fd = peer->orders[1], .events = POLLIN}, 1, busy ? 0 : 1);
	}
}

/* Forks each life of a peer from a process that has none of the application's sockets, and reports its end. */
static void peer_keep(struct peer *peer)
{
	siginfo_t end;
	int life;

	while (read(peer->control[1], &life, sizeof life) == sizeof life) {
		pid_t process;

		/* The last life is reaped only now, so that its process id has stayed safe to kill. */
		wait(NULL);
		process = fork_child();
		if (process == 0)
			peer_serve(peer, life);
		NEED(waitid(P_PID, (id_t) process, &end, WEXITED | WNOWAIT));
		if (end.si_code != CLD_EXITED && end.si_status != SIGKILL)
			printf("%s: the peer itself crashed: %s\n", peer->name, strsignal(end.si_status));
		NEED(write(peer->control[1], &(pid_t){0}, sizeof(pid_t)));
	}
	_exit(PASSED);
}
