#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if !__has_include(<rdma/fabric.h>)
#error "This program needs libfabric's headers. Install libfabric-dev (Debian) or libfabric-devel (Fedora)."
#endif
#include <rdma/fabric.h>
#include <rdma/fi_eq.h>
#include <rdma/fi_errno.h>

/*
 * The steps that a scenario is made of. Objects go by name: "ep" is the running thread's own or else the main
 * thread's, and "sender[0].ep" is another thread's, for which a step waits. A step returns 0 or more, a negative
 * error number, or SKIPPED if an object that it needs was never made.
 */
enum { OK = 0, SKIPPED = INT32_MIN, KiB = 1024, MiB = 1024 * KiB, FOREVER = -1 };
enum endpoint_type { RDM_IF_OFFERED = 1, RDM = 2, MSG = 4 };
enum progress { MANUAL, AUTO, CONTROL_UNIFIED };
enum verb { SEND, SEND_VECTOR, WRITE, RECEIVE, MULTI_RECEIVE, READ, PEEK }; /* From RECEIVE on, they fill a buffer. */
enum role { MAIN, THREAD, PEER, FAULT };

struct domain_step {
	const char *name;
	enum endpoint_type type;
	enum fi_threading threading;
	enum progress progress;
	bool no_resource_management, source_addresses;
};
struct queue_step { const char *name, *domain; bool wait_object; size_t size; };
struct region_step { const char *name, *domain, *buffer, *endpoint; bool remote; };
struct endpoint_step {
	const char *name, *domain, *tx_cq, *rx_cq, *av, *eq, *listener;
	const char *send_counter, *receive_counter, *rma_counter, *target_counter;
	bool connects_by_step, disabled;
};
struct post_step {
	enum verb verb;
	const char *endpoint, *peer, *buffer, *name;
	size_t size, min_free;
	int count;
	bool tagged, inject, data, delivery_complete, no_retry;
	uint64_t tag, peek_flags;
};
struct poll_step { const char **queues, **until, *mutex; int batch, timeout_ms, remote_writes; bool blocking; };
struct peer_step {
	enum verb verb;
	const char *endpoint, *region;
	size_t size;
	int count;
	bool tagged, data, delivery_complete;
	uint64_t tag;
};
struct actor_plan { enum role role; const char *name; void (*steps)(void); };
struct scaled_size { size_t in_scenario, real; };
struct scenario {
	const char *provider;
	void (*setup)(void), (*teardown)(void);
	const struct actor_plan *actors;
	int endpoint_types;
	uint64_t capabilities; /* Those that its steps use. */
	bool remote_data;
	size_t largest_transfer;
	bool undirected, rendezvous_write; /* For rxm alone. */
	/* For efa alone. */
	const struct soft_efa_settings *device;
	const struct scaled_size *sizes; /* Also for shm. */
	const struct shm_settings *shm;
};

int open_domain(struct domain_step step);
int open_cq(struct queue_step step);
int open_counter(struct queue_step step);
int open_av(const char *name, const char *domain);
int open_eq(const char *name);
int open_endpoint(struct endpoint_step step); /* Binds and enables it too. It gets an AV or EQ if none is named. */
int enable_endpoint(const char *endpoint);
int get_min_multi_receive(const char *endpoint);
int set_min_multi_receive(const char *endpoint);
int register_memory(struct region_step step);
int close_object(const char *object);
int close_when_not_busy(const char *object);
int insert_address(const char *av, const char *peer);
int remove_address(const char *av, const char *peer);
int start_connecting(const char *endpoint, const char *peer);
int connect_to(const char *endpoint, const char *peer);
int open_listener(const char *name, const char *eq);
int start_accepting(const char *endpoint);
int accept_connection(const char *endpoint);
int reject_request(const char *listener);
int shut_down(const char *endpoint);
int post(struct post_step step); /* On -FI_EAGAIN it polls and tries again. */
int claim(struct post_step step); /* .name is that of the peek. */
int cancel(const char *operation);
int signal_cq(const char *cq);
void poll_queues(struct poll_step step); /* Reads each once, or until all of .until are done. */
int wait_polling(const char **names, int64_t timeout_us);
int wait_idly(const char **names, int64_t timeout_us);
int poll_counter(const char *counter, uint64_t value, int64_t timeout_us);
int block_on_counter(const char *counter, uint64_t value, int64_t timeout_us);
void allocate_buffer(const char *name, size_t size);
void free_memory(const char *buffer_or_operation);
bool had_error(const char *endpoint);
void raise_signal(const char *name);
void new_mutex(const char *name);
struct object *lock_mutex(const char *name);
struct object *unlock_mutex(struct object *mutex);
void sleep_us(uint64_t microseconds);
unsigned random_below(unsigned bound);
bool at_some_time_or_never(void);
void peer_posts(struct peer_step step);
void peer_connects(const char *listener);
void peer_dies(const char *peer);
void peer_restarts(const char *peer);
void receiver_not_ready(void); /* This and the next are for efa alone. Each strikes once, at its next chance. */
void qp_start_fails(void);
void ring_query_fails(void);
void address_handle_fails(void);
void check(int result, const char *step, const int *allowed, size_t count);
int play(const struct scenario *scenario, int argc, char **argv);

#define open_domain(...) open_domain((struct domain_step){__VA_ARGS__})
#define open_cq(...) open_cq((struct queue_step){__VA_ARGS__})
#define open_counter(...) open_counter((struct queue_step){__VA_ARGS__})
#define register_memory(...) register_memory((struct region_step){__VA_ARGS__})
#define open_endpoint(...) open_endpoint((struct endpoint_step){__VA_ARGS__})
#define post(...) post((struct post_step){__VA_ARGS__})
#define claim(...) claim((struct post_step){__VA_ARGS__})
#define poll_queues(...) poll_queues((struct poll_step){__VA_ARGS__})
#define peer_posts(...) peer_posts((struct peer_step){__VA_ARGS__})
#define NAMES(...) ((const char *[]){__VA_ARGS__, NULL})
#define WITH_LOCK(name) for (struct object *held = lock_mutex(name); held; held = unlock_mutex(held))
/* These two end the round if a step has another result. */
#define MUST(step) check(step, #step, (int[]){OK}, 1)
#define EXPECT(step, ...) check(step, #step, (int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))
