/* ==== The steps ==== */

/* The objects that a step names, and the one that it makes. */
struct operands {
	struct object *context, *worker, *ep, *rkey, *memory, *request, *until_error, *made;
};

static bool resolve(const char *name, struct object **object)
{
	return !name || (*object = find(name));
}

static bool is_allowed(int result, const int *allowed)
{
	while (allowed && *allowed != INT_MAX && *allowed != result)
		allowed++;
	return !allowed || *allowed == result;
}

void perform(const char *text, step_function *function, const struct step *step, const int *allowed)
{
	struct operands it = {.made = new_object()};
	int result;

	let_others_run();
	if (resolve(step->context, &it.context) && resolve(step->worker, &it.worker) && resolve(step->ep, &it.ep) &&
	    resolve(step->rkey, &it.rkey) && resolve(step->memory, &it.memory) && resolve(step->request, &it.request) &&
	    resolve(step->until_error, &it.until_error)) {
		result = it.ep && it.ep->is_closed_by_handler ? result_of(it.ep->error) : function(step, &it);
		if (!is_allowed(result, allowed)) {
			dprintf(STDERR_FILENO, "%s: unexpected result %d of %s\n", me->name, result, text);
			_exit(FAILED);
		}
	}
	it.made->name = step->name ? step->name : step->request_name;
	laps_without_a_step = 0;
}

static int made(struct operands *it, ucs_status_t status, struct object *parent)
{
	it->made->is_absent = status != UCS_OK;
	it->made->parent = parent;
	return result_of(status);
}

static void progress_for(struct object *worker, const char *awaited)
{
	me->awaited = awaited;
	lap();
	CALL(ucp_worker_progress, worker->handle);
	me->awaited = NULL;
}

static int await(struct object *request)
{
	ucs_status_t status;

	if (!UCS_PTR_IS_PTR(request->handle))
		return result_of(UCS_PTR_STATUS(request->handle));
	while ((status = ucp_request_check_status(request->handle)) == UCS_INPROGRESS)
		progress_for(request->parent, request->purpose);
	CALL(ucp_request_free, request->handle);
	return result_of(status);
}

/* Names the request, or else waits for it. */
static int track(const struct step *step, struct operands *it, struct object *worker, const char *purpose, void *request)
{
	made(it, UCS_OK, worker);
	it->made->handle = request;
	it->made->purpose = purpose;
	if (!step->request_name)
		return await(it->made);
	return UCS_PTR_IS_ERR(request) ? result_of(UCS_PTR_STATUS(request)) : 0;
}

#define DEFINE_STEP(function) int step_##function(const struct step *step __attribute__((unused)), struct operands *it)
#define NEW(type) ((type *) &it->made->handle)

DEFINE_STEP(init)
{
	announce("ucp_init_version");
	NEED(open_context(step->mt_workers_shared, NEW(ucp_context_h)) == UCS_OK);
	return made(it, UCS_OK, NULL);
}

DEFINE_STEP(cleanup)
{
	CALL(ucp_cleanup, it->context->handle);
	return 0;
}

DEFINE_STEP(worker_create)
{
	static int workers;
	ucp_worker_params_t parameters = {.field_mask = UCP_WORKER_PARAM_FIELD_THREAD_MODE};

	if (step->thread_mode && strcmp(step->thread_mode, "single") != 0)
		parameters.thread_mode = strcmp(step->thread_mode, "multi") == 0 ? UCS_THREAD_MODE_MULTI : UCS_THREAD_MODE_SERIALIZED;
	it->made->number = workers++;
	return made(it, CALL(ucp_worker_create, it->context->handle, &parameters, NEW(ucp_worker_h)), NULL);
}

DEFINE_STEP(worker_destroy)
{
	for (int i = 0; i < it->worker->messages; i++)
		if (it->worker->kept[i])
			CALL(ucp_am_data_release, it->worker->handle, it->worker->kept[i]);
	CALL(ucp_worker_destroy, it->worker->handle);
	return 0;
}

DEFINE_STEP(worker_progress)
{
	if (!step->until && !step->until_error)
		CALL(ucp_worker_progress, it->worker->handle);
	else
		while (!(step->until && is_done(step->until)) && !(step->until_error && it->until_error->error != UCS_OK))
			progress_for(it->worker, step->until ? NULL : "the error of an endpoint");
	return 0;
}

DEFINE_STEP(worker_flush)
{
	return track(step, it, it->worker, "a flush of a worker", CALL(ucp_worker_flush_nbx, it->worker->handle, NO_PARAMETERS));
}

static void on_error(void *argument, ucp_ep_h handle, ucs_status_t status)
{
	struct object *ep = argument;
	void *request;

	TELL("the error handler of %s is called: %s", ep->name, ucs_status_string(status));
	ep->error = status;
	if (ep->closes_on_error) {
		ep->is_closed_by_handler = true;
		request = ucp_ep_close_nbx(handle, WITH_FLAGS(UCP_EP_CLOSE_FLAG_FORCE));
		if (UCS_PTR_IS_PTR(request))
			ucp_request_free(request);
	}
}

DEFINE_STEP(ep_create)
{
	bool handles_errors = !step->err_mode || strcmp(step->err_mode, "peer") == 0;
	ucp_err_handler_t handler = {.cb = handles_errors ? on_error : NULL, .arg = it->made};
	ucs_status_t status;

	it->made->peer = peer_named(step->to);
	it->made->closes_on_error = step->on_error && strcmp(step->on_error, "close") == 0;
	announce("ucp_ep_create");
	status = open_endpoint(it->worker->handle, it->made->peer->greeting.address, handler, NEW(ucp_ep_h));
	/* Otherwise a UCX that cannot use loopback would skip every step, and seem clean. */
	NEED(status == UCS_OK || !it->made->peer->pid);
	return made(it, status, it->worker);
}

DEFINE_STEP(ep_flush)
{
	return track(step, it, it->ep->parent, "a flush of an endpoint", CALL(ucp_ep_flush_nbx, it->ep->handle, NO_PARAMETERS));
}

DEFINE_STEP(ep_close)
{
	bool force = step->force || (step->force_if_error && it->ep->error != UCS_OK);

	return track(step, it, it->ep->parent, force ? "a forced close" : "a close",
		     CALL(ucp_ep_close_nbx, it->ep->handle, WITH_FLAGS(force ? UCP_EP_CLOSE_FLAG_FORCE : 0)));
}

DEFINE_STEP(mem_map)
{
	ucp_mem_map_params_t parameters = {
		.field_mask = UCP_MEM_MAP_PARAM_FIELD_ADDRESS | UCP_MEM_MAP_PARAM_FIELD_LENGTH | UCP_MEM_MAP_PARAM_FIELD_FLAGS,
		.address = step->allocate ? NULL : incoming,
		.length = sizeof incoming,
		.flags = step->allocate ? UCP_MEM_MAP_ALLOCATE : 0};

	return made(it, CALL(ucp_mem_map, it->context->handle, &parameters, NEW(ucp_mem_h)), it->context);
}

DEFINE_STEP(mem_unmap)
{
	return result_of(CALL(ucp_mem_unmap, it->memory->parent->handle, it->memory->handle));
}

DEFINE_STEP(rkey_unpack)
{
	return made(it, CALL(ucp_ep_rkey_unpack, it->ep->handle, it->ep->peer->greeting.key, NEW(ucp_rkey_h)), it->ep);
}

DEFINE_STEP(rkey_destroy)
{
	CALL(ucp_rkey_destroy, it->rkey->handle);
	return 0;
}

static void *buffer_in(const struct object *memory)
{
	ucp_mem_attr_t attributes = {.field_mask = UCP_MEM_ATTR_FIELD_ADDRESS, .address = incoming};

	NEED(!memory || ucp_mem_query(memory->handle, &attributes) == UCS_OK);
	return attributes.address;
}

DEFINE_STEP(put)
{
	struct object *ep = it->rkey->parent;

	return track(step, it, ep->parent, "a put", CALL(ucp_put_nbx, ep->handle, buffer_in(it->memory), SHORT_MESSAGE,
							  ep->peer->greeting.region, it->rkey->handle, NO_PARAMETERS));
}

DEFINE_STEP(get)
{
	struct object *ep = it->rkey->parent;

	return track(step, it, ep->parent, "a get", CALL(ucp_get_nbx, ep->handle, buffer_in(it->memory), SHORT_MESSAGE,
							  ep->peer->greeting.region, it->rkey->handle, NO_PARAMETERS));
}

DEFINE_STEP(request_wait)
{
	return await(it->request);
}

DEFINE_STEP(request_cancel)
{
	if (UCS_PTR_IS_PTR(it->request->handle))
		CALL(ucp_request_cancel, it->request->parent->handle, it->request->handle);
	return 0;
}

DEFINE_STEP(request_free)
{
	if (UCS_PTR_IS_PTR(it->request->handle))
		CALL(ucp_request_free, it->request->handle);
	return 0;
}

DEFINE_STEP(reuse_buffer)
{
	(void) it;
	outgoing[0]++;
	return 0;
}
