/* ==== A peer's process. It accepts connections, checks messages, serves writes and reads, and follows orders. ==== */

/* This and the next return whether there was something to do. */
static bool peer_read_cq(struct fid_cq *cq)
{
	struct fi_cq_err_entry entry = {0};
	ssize_t result = cq ? fi_cq_read(cq, &entry, 1) : -FI_EAGAIN;
	struct peer_buffer *buffer;

	if (result == -FI_EAVAIL)
		result = fi_cq_readerr(cq, &entry, 0);
	if (result > 0 && !entry.err)
		check_remote_data(remote.name, entry.flags, entry.data);
	/* efa leaves an old context in the entry of a write with data, which uses up a receive only in this mode. */
	if ((entry.flags & FI_REMOTE_WRITE) && !(remote.rdm.info && (remote.rdm.info->mode & FI_RX_CQ_DATA)))
		entry.op_context = NULL;
	buffer = entry.op_context;
	if (!buffer)
		return result > 0;
	if (buffer->link && !entry.err && !(entry.flags & FI_REMOTE_WRITE) && !byte_checks->sends_unknown)
		check_bytes(remote.name, "a message from the application", buffer->bytes, entry.len, 0);
	/* The library may not have finished with a send that has failed, so that one stays allocated. */
	if (!buffer->link && !entry.err)
		free(buffer);
	else if (buffer->link && (!entry.err || buffer->link == &remote.endpoint))
		peer_receive(buffer);
	return true;
}

static bool peer_read_eq(void)
{
	struct fi_eq_cm_entry entry;
	struct fi_eq_err_entry failure = {0};
	struct sockaddr_in address;
	struct link *link;
	uint32_t event;
	ssize_t result = remote.eq ? fi_eq_read(remote.eq, &event, &entry, sizeof entry, 0) : -FI_EAGAIN;

	if (result == -FI_EAVAIL && fi_eq_readerr(remote.eq, &failure, 0) > 0 && playing->device)
		printf("%s: its provider reports error %d (%s), provider's code %d\n", remote.name, failure.err,
		       fi_strerror(failure.err), failure.prov_errno);
	if (result < 0)
		return failure.err != 0;
	if (event == FI_CONNREQ) {
		fi_accept(peer_open_connection(entry.info)->ep, NULL, 0);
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

static fi_addr_t peer_address_of(const union place *place)
{
	struct acquaintance *it = remote.acquaintances;

	while (it && !is_same_place(&it->place, place))
		it = it->older;
	if (!it) {
		it = zeroed(1, sizeof *it);
		*it = (struct acquaintance){.older = remote.acquaintances, .place = *place};
		NEED(fi_av_insert(remote.av, place, 1, &it->address, 0, NULL));
		remote.acquaintances = it;
	}
	return it->address;
}

static struct peer_buffer *peer_message(size_t size)
{
	if (!remote.next_message || remote.next_size < size) {
		free(remote.next_message);
		remote.next_message = zeroed(1, sizeof *remote.next_message + size);
		remote.next_message->bytes = filled((char *) (remote.next_message + 1), size, next_pattern());
		remote.next_size = size;
	}
	return remote.next_message;
}

static struct link *peer_link_for(const struct order *order)
{
	struct link *link = remote.connections;

	if (!order->connected)
		return &remote.endpoint;
	while (link && (link->remote_port != order->to.in.sin_port || link->ticket != order->ticket))
		link = link->older;
	return link;
}

/* This and the next return whether the order is done with. */
static bool peer_try_to_transfer(const struct order *order)
{
	struct link *link = peer_link_for(order);
	struct peer_buffer *buffer;
	ssize_t result;

	if (!link || !link->ep)
		return link != NULL;
	buffer = peer_message(order->step.size);
	result = transfer(&order->step, (struct transfer){
		.ep = link->ep, .bytes = buffer->bytes, .context = buffer,
		.peer = order->connected ? FI_ADDR_UNSPEC : peer_address_of(&order->to),
		.start = order->memory.start, .key = order->memory.key});
	if (result == 0)
		remote.next_message = NULL;
	return result != -FI_EAGAIN;
}

/* The ticket goes along as the request's data, and tells the application who is asking. */
static bool peer_dial(const struct order *order)
{
	struct fi_info *info;
	struct link *link;

	NEED(get_info((struct domain_step){.type = MSG}, NULL, &info));
	link = peer_open_connection(info);
	link->ticket = order->ticket;
	fi_connect(link->ep, &order->to, &order->ticket, sizeof order->ticket);
	fi_freeinfo(info);
	return true;
}

/* An accepted endpoint has its listener's address, and a ticket. */
static bool have_same_target(const struct order *one, const struct order *other)
{
	return is_same_place(&one->to, &other->to) &&
	       (one->kind == DIAL ? 0 : one->ticket) == (other->kind == DIAL ? 0 : other->ticket);
}

/* Transfers to one endpoint keep their order, and do not hold up those to another. */
static void peer_do_what_it_can(void)
{
	for (struct order **place = &remote.unsent, *order, *first; (order = *place);) {
		for (first = remote.unsent; !have_same_target(first, order); first = first->next)
			;
		if (order->kind == FORGET ||
		    (first == order && (order->kind == DIAL ? peer_dial(order) : peer_try_to_transfer(order)))) {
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
			if (order.kind == FORGET && have_same_target(*place, &order))
				(*place)->kind = FORGET;
		*place = memcpy(zeroed(1, sizeof order), &order, sizeof order);
	}
}

static void peer_serve(struct peer *peer, int life)
{
	peer_listen(peer);
	/* Some providers post their receive buffers only at the first read. */
	peer_read_cq(remote.rdm.cq);
	remote.introduction.process = getpid();
	NEED(write(peer->control[1], &remote.introduction, sizeof remote.introduction));
	for (;;) {
		bool busy;

		peer_take_orders(peer, life);
		peer_do_what_it_can();
		busy = peer_read_eq();
		busy |= peer_read_cq(remote.rdm.cq);
		busy |= peer_read_cq(remote.msg.cq);
		if (!busy && steering)
			steering->peer_rests(peer->host, peer->orders[1]);
		else if (!busy)
			wait_for_work(peer->orders[1]);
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
		note_host_ended(peer->host);
		NEED(write(peer->control[1], &(struct introduction){0}, sizeof(struct introduction)));
	}
	_exit(PASSED);
}
