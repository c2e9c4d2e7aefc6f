/* ==== The connection requests that peers make. ==== */

enum request_state { COMING, GIVEN_UP, UNANSWERED, TAKEN, ABANDONED };

struct request {
	struct request *older;
	struct object *listener;
	union place place; /* The listener's, which may be closed before the request is answered. */
	struct peer *peer;
	int life;
	unsigned ticket, queued_as; /* Its numbers among those that were made, and among those that were queued. */
	struct fi_info *info;
	fid_t handle;
	atomic_int state;
};

static struct request *_Atomic newest_request;

void peer_connects(const char *name)
{
	static atomic_uint tickets;
	struct object *listener = find(name);
	struct request *request;

	if (!listener)
		return;
	STEER(step_begins, "connects");
	SAY("connects to %s", listener->name);
	request = zeroed(1, sizeof *request);
	request->listener = listener;
	request->place = listener->address;
	request->peer = peer_named(self->plan.name);
	request->life = request->peer->life;
	request->ticket = ++tickets;
	request->older = newest_request;
	while (!atomic_compare_exchange_weak(&newest_request, &request->older, request))
		;
	order_for(listener, (struct order){.kind = DIAL, .ticket = request->ticket});
}

static void queue_request(struct request *request, enum request_state state)
{
	static atomic_uint queued_so_far;

	request->queued_as = ++queued_so_far;
	request->state = state;
}

static void note_request(struct fi_info *info, unsigned ticket)
{
	struct request *request = newest_request;

	while (request && request->ticket != ticket)
		request = request->older;
	need(request ? 0 : -FI_EOTHER, "a connection request has come from outside this program");
	SAY("gets FI_CONNREQ from %s for %s", request->peer->name, request->listener->name);
	request->info = info;
	request->handle = info->handle;
	queue_request(request, UNANSWERED);
}

/* Its endpoint was closed without having been accepted. Before 1.13.2, fi_endpoint has freed it. */
static void abandon_request(struct request *request)
{
	unsigned revision = 0;

	if (fi_version() == FI_VERSION(1, 13))
		sscanf(fi_tostr(&revision, FI_TYPE_VERSION), "1.13.%u", &revision);
	if (fi_version() > FI_VERSION(1, 13) || revision >= 2)
		queue_request(request, ABANDONED);
}

/* The one that was queued first, or NULL. */
static struct request *take_request(struct object *listener, int state)
{
	struct request *first;

	do {
		first = NULL;
		for (struct request *it = newest_request; it; it = it->older)
			if (it->listener == listener && it->state == state && (!first || it->queued_as < first->queued_as))
				first = it;
	} while (first && !atomic_compare_exchange_strong(&first->state, &(int){state}, TAKEN));
	return first;
}

/* Returns whether some peer has died before its request came. Each such request counts once. */
static bool give_up_request(struct object *listener)
{
	for (struct request *it = newest_request; it; it = it->older)
		if (it->listener == listener && (!is_alive(it->peer) || it->peer->life != it->life) &&
		    atomic_compare_exchange_strong(&it->state, &(int){COMING}, GIVEN_UP))
			return true;
	return false;
}

/* The description of a request is the application's to free. Passes the result on. */
static int release_request(struct request *request, int result)
{
	fi_freeinfo(request->info);
	request->info = NULL;
	return result;
}

static int call_reject(struct request *request)
{
	struct object *listener = request->listener;

	return release_request(request, CALL(fi_reject(listener->pep, request->handle, NULL, 0), "fi_reject(%s, %s)",
					     listener->name, request->peer->name));
}
