/* ==== Steering: the threads that the library starts. A plan knows one by its function and a count, as in rxm_cm_progress#1. ==== */

static void begin_thread(struct steered_thread *thread)
{
	me = thread;
	self = thread->actor;
	watch_for_spin();
	if (thread != threads)
		await_turn();
	note_not_spinning();
}

static void end_thread(void)
{
	note_progress();
	offer_turn(ENDED);
	me = NULL;
}

static void *run_library_thread(void *thread)
{
	void *result;

	begin_thread(thread);
	tell_who_runs();
	result = me->function(me->argument);
	end_thread();
	return result;
}

static char *name_for(void *(*function)(void *))
{
	for (int count = 1;; count++) {
		char *name = text("%s#%d", function_at((const void *) function), count);

		if (!thread_named(name))
			return name;
		free(name);
	}
}

static int steered_pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*function)(void *), void *argument)
{
	struct steered_thread *thread;
	struct actor *actor;

	if (!me)
		return pthread_create(id, attributes, function, argument);
	need(thread_count < actor_count + MOST_LIBRARY_THREADS ? 0 : -FI_ENOSPC, "steering so many threads of the library");
	actor = zeroed(1, sizeof *actor);
	*actor = (struct actor){.plan = {MAIN, name_for(function), NULL}, .in_call = true};
	thread = add_thread(actor);
	thread->function = function;
	thread->argument = argument;
	strcpy(thread->key, "runs");
	strcpy(thread->last_firm_key, thread->key);
	NEED(-pthread_create(id, attributes, run_library_thread, thread));
	actor->thread = *id;
	return 0;
}

static int steered_pthread_join(pthread_t id, void **result)
{
	for (int i = actor_count; me && i < thread_count; i++)
		while (threads[i].state != ENDED && pthread_equal(threads[i].actor->thread, id))
			keeps_waiting(0);
	return pthread_join(id, result);
}

static void take_over_threads(void)
{
	REDIRECT(pthread_create);
	REDIRECT(pthread_join);
}
