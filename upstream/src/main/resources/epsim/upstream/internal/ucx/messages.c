/* ==== The steps for tagged and active messages ==== */

DEFINE_STEP(tag_send)
{
	return track(step, it, it->ep->parent, "a send",
		     CALL(ucp_tag_send_nbx, it->ep->handle, outgoing, SHORT_MESSAGE, TAG, COPIED_WITH_FLAGS(0)));
}

DEFINE_STEP(tag_recv)
{
	return track(step, it, it->worker, "a receive",
		     CALL(ucp_tag_recv_nbx, it->worker->handle, incoming, sizeof incoming, TAG, 0, NO_PARAMETERS));
}

DEFINE_STEP(tag_probe)
{
	ucp_tag_recv_info_t found;
	ucp_tag_message_h message = CALL(ucp_tag_probe_nb, it->worker->handle, TAG, 0, true, &found);

	return !message ? 0 : track(step, it, it->worker, "a receive",
				    CALL(ucp_tag_msg_recv_nbx, it->worker->handle, incoming, sizeof incoming, message, NO_PARAMETERS));
}

static int send_from_peer(const struct step *step, const struct object *worker, struct command *command)
{
	NEED(worker->number < MOST_WORKERS);
	command->worker = worker->number;
	copy_address(worker->handle, command->address);
	tell_peer(peer_named(step->from), command);
	return 0;
}

DEFINE_STEP(peer_tag_send)
{
	return send_from_peer(step, it->worker, &(struct command){.verb = SEND_TAGGED, .size = SHORT_MESSAGE});
}

DEFINE_STEP(peer_am_send)
{
	return send_from_peer(step, it->worker, &(struct command){.verb = SEND_ACTIVE, .id = step->id,
								  .size = step->is_long ? LONG_MESSAGE : SHORT_MESSAGE});
}

static ucs_status_t keep_message(void *argument, const void *header, size_t header_size, void *data, size_t size,
				 const ucp_am_recv_param_t *parameters)
{
	struct object *worker = argument;

	(void) header, (void) header_size, (void) size, (void) parameters;
	NEED(worker->messages < MOST_KEPT);
	worker->kept[worker->messages++] = data;
	return UCS_INPROGRESS;
}

static ucs_status_t note_message(void *argument, const void *header, size_t header_size, void *data, size_t size,
				 const ucp_am_recv_param_t *parameters)
{
	(void) data;
	keep_message(argument, header, header_size, NULL, size, parameters);
	return UCS_OK;
}

DEFINE_STEP(am_handler)
{
	announce("ucp_worker_set_am_recv_handler");
	return result_of(set_handler(it->worker->handle, step->id, step->keep, step->keep ? keep_message : note_message, it->worker));
}

/* Older headers lack UCP_AM_SEND_FLAG_COPY_HEADER, and their libraries ignore it. */
enum { COPY_HEADER = 1 << 3 };

DEFINE_STEP(am_send)
{
	static const uint64_t header;

	return track(step, it, it->ep->parent, "a send",
		     CALL(ucp_am_send_nbx, it->ep->handle, 0, &header, sizeof header, outgoing, SHORT_MESSAGE,
			  COPIED_WITH_FLAGS(UCP_AM_SEND_FLAG_EAGER | (step->copy_header ? COPY_HEADER : 0))));
}

DEFINE_STEP(am_recv)
{
	struct object *worker = it->worker;
	void *data;

	while (!worker->messages)
		progress_for(worker, "an active message");
	data = worker->kept[0];
	memmove(worker->kept, worker->kept + 1, (size_t) --worker->messages * sizeof *worker->kept);
	if (data && step->by && strcmp(step->by, "release") == 0)
		CALL(ucp_am_data_release, worker->handle, data);
	else if (data)
		return track(step, it, worker, "an active message",
			     CALL(ucp_am_recv_data_nbx, worker->handle, data, incoming, sizeof incoming, NO_PARAMETERS));
	return 0;
}
