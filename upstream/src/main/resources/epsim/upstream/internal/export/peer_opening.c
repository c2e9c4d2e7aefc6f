/* ==== What a peer's process is made of, and how it opens its endpoints. ==== */

/* A long message holds its receive until the sender polls, so a peer keeps many posted. */
enum { PEER_RECEIVES = 128 };

/* What a peer tells the application each time that it starts. */
struct introduction {
	pid_t process;
	union place rdm_address;
	/* Of the memory that the application may read. What it may write follows that. */
	struct exposed { uint64_t key, start; } rdm_memory, msg_memory;
};

struct peer {
	const char *name;
	int host;
	union place rdm_place, msg_place; /* Reserved for all its lives, if the network allows that. */
	const struct introduction *_Atomic latest;
	int control[2], orders[2]; /* Socket pairs; the application has the first end of each. */
	pthread_mutex_t fate;
	atomic_int life; /* Odd while it is alive, and different after each death or restart. */
};

/* What the application tells a peer to do with one of its endpoints or listeners. */
struct order {
	struct order *next;
	enum { TRANSFER, DIAL, FORGET } kind;
	int life;
	bool connected;
	union place to;
	unsigned ticket; /* Tells apart the connections that the peer has dialled. */
	struct post_step step;
	struct exposed memory;
};

/* The peer's RDM endpoint, or its end of a connection. */
struct link {
	struct link *older;
	struct fid_ep *ep;
	in_port_t remote_port; /* 0 until it is connected. */
	unsigned ticket;
};

/* The context of an operation. Only a receive has a link. */
struct peer_buffer {
	struct fi_context2 reserved;
	struct link *link;
	bool tagged;
	char *bytes;
};

/* An endpoint of the application that is in the peer's AV. */
struct acquaintance {
	struct acquaintance *older;
	union place place;
	fi_addr_t address;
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
	struct acquaintance *acquaintances;
	struct peer_buffer *next_message; /* Filled for the send that was last refused. */
	size_t next_size, largest;
	char *memory;
	const char *name;
	struct introduction introduction;
} remote;

static void peer_receive(struct peer_buffer *buffer)
{
	if (buffer->tagged)
		fi_trecv(buffer->link->ep, buffer->bytes, remote.largest, local_descriptor, FI_ADDR_UNSPEC, 0, ~0ULL, buffer);
	else if (buffer->link->ep)
		fi_recv(buffer->link->ep, buffer->bytes, remote.largest, local_descriptor, FI_ADDR_UNSPEC, buffer);
}

static void peer_post_receives(struct link *link, bool tagged)
{
	struct peer_buffer *buffers = zeroed(PEER_RECEIVES, sizeof *buffers);
	char *bytes = mapped(PEER_RECEIVES * remote.largest, MAP_PRIVATE);

	for (size_t i = 0; i < PEER_RECEIVES; i++) {
		buffers[i] = (struct peer_buffer){.link = link, .tagged = tagged, .bytes = bytes + i * remote.largest};
		peer_receive(&buffers[i]);
	}
}

static struct exposed peer_open_side(struct side *side, enum endpoint_type type, const union place *place)
{
	struct fid_mr *region;

	NEED(get_info((struct domain_step){.type = type}, place, &side->info));
	NEED(fi_domain(fabric, side->info, &side->domain, NULL));
	NEED(fi_cq_open(side->domain, &(struct fi_cq_attr){.format = FI_CQ_FORMAT_DATA}, &side->cq, NULL));
	if (!(playing->capabilities & FI_RMA))
		return (struct exposed){0};
	NEED(register_bytes(side->domain, remote.memory, 2 * remote.largest, true, &region));
	return (struct exposed){fi_mr_key(region), start_of(side->info, remote.memory)};
}

static void peer_open_link(struct link *link, struct side *side, struct fi_info *info, struct fid *av_or_eq)
{
	NEED(fi_endpoint(side->domain, info, &link->ep, link));
	NEED(fi_ep_bind(link->ep, &side->cq->fid, FI_TRANSMIT | FI_RECV));
	NEED(fi_ep_bind(link->ep, av_or_eq, 0));
	/* Without an EQ, the efa provider aborts on an error that belongs to no operation. */
	if (playing->device)
		NEED(fi_ep_bind(link->ep, &remote.eq->fid, 0));
	NEED(fi_enable(link->ep));
	peer_post_receives(link, false);
}

static struct link *peer_open_connection(struct fi_info *info)
{
	struct link *link = zeroed(1, sizeof *link);

	link->older = remote.connections;
	remote.connections = link;
	peer_open_link(link, &remote.msg, info, &remote.eq->fid);
	return link;
}

static void peer_listen(struct peer *peer)
{
	int types = playing->endpoint_types;
	struct fid_pep *listener;

	if (types & RDM_IF_OFFERED)
		types |= rdm_offered ? RDM : MSG;
	remote.name = peer->name;
	remote.largest = real_size(playing->largest_transfer);
	remote.memory = filled(zeroed(remote.largest, 2), remote.largest, READ_PATTERN);
	open_fabric(peer->host, peer->name);
	if ((types & MSG) || playing->device)
		NEED(fi_eq_open(fabric, &(struct fi_eq_attr){.wait_obj = FI_WAIT_UNSPEC}, &remote.eq, NULL));
	if (types & RDM) {
		remote.introduction.rdm_memory = peer_open_side(&remote.rdm, RDM, &peer->rdm_place);
		NEED(fi_av_open(remote.rdm.domain, &(struct fi_av_attr){.type = FI_AV_TABLE}, &remote.av, NULL));
		peer_open_link(&remote.endpoint, &remote.rdm, remote.rdm.info, &remote.av->fid);
		if (playing->capabilities & FI_TAGGED)
			peer_post_receives(&remote.endpoint, true);
		NEED(fi_getname(&remote.endpoint.ep->fid, &remote.introduction.rdm_address, &(size_t){sizeof(union place)}));
	}
	if (types & MSG) {
		remote.introduction.msg_memory = peer_open_side(&remote.msg, MSG, &peer->msg_place);
		NEED(fi_passive_ep(fabric, remote.msg.info, &listener, NULL));
		NEED(fi_pep_bind(listener, &remote.eq->fid, 0));
		NEED(fi_listen(listener));
	}
}
