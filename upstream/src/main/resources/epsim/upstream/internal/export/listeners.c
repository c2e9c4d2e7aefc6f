/* ==== Listening, accepting and rejecting. ==== */

int open_listener(const char *name, const char *eq_name)
{
	struct object *eq = find(eq_name), *it;
	struct fi_info *info;
	int result;

	if (!eq)
		return define(name, NULL, SKIPPED);
	it = new_object(LISTENER, name);
	it->bound_eq = eq;
	result = CALL(get_info((struct domain_step){.type = MSG}, NULL, &info), "fi_getinfo(%s)", it->name);
	if (result >= 0)
		result = CALL(fi_passive_ep(fabric, info, &it->pep, NULL), "fi_passive_ep(%s)", it->name);
	fi_freeinfo(info);
	if (result < 0)
		return define(name, NULL, result);
	keep(it);
	self->joins_calls = true;
	result = CALL(fi_pep_bind(it->pep, eq->fid, 0), "fi_pep_bind(%s, %s)", it->name, eq->name);
	self->joins_calls = false;
	if (result >= 0)
		result = CALL(fi_listen(it->pep), "fi_listen(%s)", it->name);
	if (result < 0) {
		close_or_fail(it);
		return define(name, NULL, result);
	}
	learn_address(it);
	return define(name, it, OK);
}

/* NULL if a peer has died before its request came, as a timeout would tell. */
static struct request *next_request(struct object *listener)
{
	struct request *request;

	self->repeating = true;
	for (;; idle()) {
		read_eq(listener->bound_eq);
		request = take_request(listener, UNANSWERED);
		if (request || give_up_request(listener))
			break;
	}
	self->repeating = false;
	return request;
}

int reject_request(const char *name)
{
	struct object *listener = find(name);
	struct request *request = listener ? next_request(listener) : NULL;

	return request ? call_reject(request) : SKIPPED;
}

int start_accepting(const char *name)
{
	struct object *it = find(name);
	int result;

	if (!it || it->broken)
		return SKIPPED;
	it->connection = CONNECTING;
	result = CALL(fi_accept(it->ep, NULL, 0), "fi_accept(%s)", it->name);
	if (result < 0) {
		end_connection(it, result);
	} else {
		it->unaccepted = NULL;
		mark_enabled(it);
	}
	return result;
}

int accept_connection(const char *name)
{
	int result = start_accepting(name);

	return result < 0 ? result : await_connection(find(name));
}
