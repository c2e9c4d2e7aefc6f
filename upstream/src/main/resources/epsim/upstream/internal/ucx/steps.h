/* ==== What the scenario's steps are made of ==== */

#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* The keys of a step. Objects go by their names in the scenario. */
struct step {
	const char *name, *request_name;
	const char *context, *worker, *ep, *rkey, *memory, *request, *until_error;
	const char *to, *from, *until;
	const char *thread_mode, *err_mode, *on_error, *by;
	int id;
	bool mt_workers_shared, force, force_if_error, allocate, keep, copy_header, is_long;
};

struct thread_spec {
	const char *name;
	int copies;
	void (*steps)(void);
};

/* Each list ends with an empty entry. */
struct scenario {
	/* Names and values of environment variables, in turn. */
	const char *const *environment;
	const char *const *peers;
	/* Those that may die at any time. */
	const char *const *mortals;
	/* How many messages a socket takes before its peer has to run. */
	int send_queue;
	void (*setup)(void), (*teardown)(void);
	const struct thread_spec *threads;
};

/* A step returns 0 or a negative error number. */
struct operands;
typedef int step_function(const struct step *, struct operands *);

step_function step_init, step_cleanup, step_worker_create, step_worker_destroy, step_worker_progress, step_worker_flush,
	step_ep_create, step_ep_flush, step_ep_close, step_mem_map, step_mem_unmap, step_rkey_unpack, step_rkey_destroy,
	step_put, step_get, step_tag_send, step_tag_recv, step_tag_probe, step_peer_tag_send, step_am_handler, step_am_send,
	step_am_recv, step_peer_am_send, step_request_wait, step_request_cancel, step_request_free, step_reuse_buffer;

void perform(const char *text, step_function *function, const struct step *step, const int *allowed);

#define STEP(function, allowed, ...) perform(#function, step_##function, &(struct step){__VA_ARGS__}, allowed)
#define RESULTS(...) ((const int[]){__VA_ARGS__, INT_MAX})
#define OK RESULTS(0)
#define ANY NULL

int choose(int options);
bool had_error(const char *ep);
void kill_peer(const char *name);
void raise_signal(const char *name);
void wait_for(const char *thread_or_signal);
void make_mutex(const char *name);
void lock_mutex(const char *name);
void unlock_mutex(const char *name);
void let_others_run(void);
