/* ==== From here on, every exported program of this provider is the same. First: threads, time and printing. ==== */

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_rma.h>
#include <rdma/fi_tagged.h>

enum { PASSED, FAILED, CANNOT_RUN };
/* Those up to DOMAIN are in the order in which they are closed. */
enum kind { ENDPOINT, LISTENER, REGION, CQ, COUNTER, AV, EQ, DOMAIN, BUFFER, OPERATIONS, MUTEX, SIGNAL };
enum connection { UNCONNECTED, CONNECTING, CONNECTED, REFUSED };
enum { COUNTER_JOBS = 4 };

/* An endpoint's address, as fi_getname gives it. */
union place {
	unsigned char bytes[64];
	struct sockaddr_in in;
};

/* What the application knows of something that it has made. It outlives the libfabric object. */
struct object {
	enum kind kind;
	char *name;
	struct object *older;
	struct actor *maker;
	struct object *parent; /* The domain that it was opened on, if any. */
	atomic_bool closing, closed, enabled;
	union {
		struct fid *fid;
		struct fid_domain *domain;
		struct fid_cq *cq;
		struct fid_cntr *counter;
		struct fid_av *av;
		struct fid_eq *eq;
		struct fid_ep *ep;
		struct fid_pep *pep;
		struct fid_mr *mr;
		char *bytes;
	};
	size_t size;                  /* Of a buffer, or the number of operations. */
	struct fi_info *info;         /* Of a domain. */
	struct address *addresses;    /* Of an AV, for each peer. */
	struct operation *operations; /* Of one post step. */
	struct object *endpoint;      /* Of operations; an endpoint is its own. */
	pthread_mutex_t mutex;
	atomic_int remote_writes;       /* That a CQ has shown. */
	atomic_int told_count, told_errors; /* What was last printed of a counter. */
	/* For regions. The last two are what a peer is told. */
	struct object *buffer;
	uint64_t key, start;
	/* For endpoints. The companion is the AV or EQ that was opened for it. */
	struct object *tx_cq, *rx_cq, *bound_av, *bound_eq, *companion, *counters[COUNTER_JOBS];
	unsigned ticket; /* Of the connection request that it was opened for, or 0. */
	struct request *_Atomic unaccepted; /* That request, until fi_accept succeeds. */
	bool connects_by_step; /* Otherwise a connected endpoint connects when it is first used. */
	atomic_bool broken, shut_down;
	atomic_int outstanding, error, connection;
	struct peer *_Atomic partner;
	atomic_int partner_life;
	union place address; /* Also of a listener. */
	/* For buffers. Their bytes are checked only while the scenario itself does nothing to spoil them. */
	atomic_bool sent_from, received_into, spoiled;
	atomic_int receives, checkers;
};

struct variable {
	const char *name;
	struct variable *older;
	struct object *_Atomic object;
	atomic_bool set;
	int uses;
};

/* A thread. Actors are in shared memory, so that the parent process can tell where they crashed or hung. */
struct actor {
	struct actor_plan plan;
	pthread_t thread;
	struct variable *_Atomic variables;
	atomic_bool ended;
	unsigned random, idle_laps, operations;
	bool in_call;
	bool repeating; /* It polls or retries for a step that is not a poll. */
	bool joins_calls; /* Its calls are parts of what is one call in the model. */
	char call[256];
};

/* A scheduler that takes the place of chance. Only the programs of 'epsim confirm' have one. */
struct steering {
	void (*start)(void), (*thread_begins)(void), (*thread_ends)(void), (*round_ends)(void);
	void (*waits)(void), (*sleeps)(uint64_t microseconds);
	void (*step_begins)(const char *step), (*call_ends)(int result), (*closed)(struct object *it);
	void (*peer_rests)(int host, int orders), (*peer_dies)(int host);
	int64_t (*clock_us)(int64_t next_timeout_us);
	unsigned (*choose)(unsigned bound);
};

static const struct steering *steering;
static const struct scenario *playing;
static struct actor *actors;
static int actor_count;
static bool concurrent;
static _Thread_local struct actor *self;
static struct object *_Atomic newest_object;
static atomic_bool set_up, torn_down;

static char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));
static void begin_call(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define STEER(hook, ...) (steering ? steering->hook(__VA_ARGS__) : (void) 0)
#define SAY(format, ...) printf("%s: " format "\n", self->plan.name, __VA_ARGS__)
/* Makes a call and prints its result, unless that is the quiet one. */
#define CALL_QUIET_IF(quiet, call, ...) (begin_call(__VA_ARGS__), end_call((int) (call), quiet))
#define CALL(call, ...) CALL_QUIET_IF(SKIPPED, call, __VA_ARGS__)
/* For what the program itself needs, and the scenario does not speak of. */
#define NEED(call) need((long) (call), #call)

static long need(long result, const char *what)
{
	if (result < 0) {
		fprintf(stderr, "cannot run: %s: %s\n", what, result == -1 ? strerror(errno) : fi_strerror((int) -result));
		_exit(CANNOT_RUN);
	}
	return result;
}

static void *zeroed(size_t count, size_t size)
{
	void *block = calloc(count ? count : 1, size);

	need(block ? 0 : -FI_ENOMEM, "calloc");
	return block;
}

static char *text(const char *format, ...)
{
	char *result;
	va_list arguments;

	va_start(arguments, format);
	NEED(vasprintf(&result, format, arguments));
	va_end(arguments);
	return result;
}

unsigned random_below(unsigned bound)
{
	return steering ? steering->choose(bound) : (unsigned) rand_r(&self->random) % bound;
}

void sleep_us(uint64_t microseconds)
{
	if (steering)
		steering->sleeps(microseconds);
	else
		nanosleep(&(struct timespec){(time_t) (microseconds / 1000000), (long) (microseconds % 1000000) * 1000}, NULL);
}

/* A scheduler must know when the thread's wait ends, or FOREVER, since its clock may leap there. */
static int64_t clock_us(int64_t deadline)
{
	struct timespec time;

	if (steering)
		return steering->clock_us(deadline);
	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static int64_t deadline_after(int64_t timeout_us)
{
	int64_t deadline = timeout_us == FOREVER ? FOREVER : clock_us(FOREVER) + timeout_us;

	if (deadline != FOREVER)
		clock_us(deadline);
	return deadline;
}

static bool has_passed(int64_t deadline)
{
	return deadline != FOREVER && clock_us(deadline) >= deadline;
}

/* One lap of a wait. Threads spin at first, so that they meet inside the library. */
static void idle(void)
{
	if (steering)
		steering->waits();
	else if (!concurrent || ++self->idle_laps % 64 == 0)
		sleep_us(concurrent ? 20 : 500);
}

static void begin_call(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(self->call, sizeof self->call, format, arguments);
	va_end(arguments);
	/* A short stall now and then gives each round another ordering. */
	if (!steering && concurrent && random_below(16) == 0)
		sleep_us(random_below(100));
	STEER(step_begins, self->call);
	self->in_call = true;
}

static int end_call(int result, int quiet)
{
	self->in_call = false;
	STEER(call_ends, result == quiet ? -FI_EAGAIN : result);
	if (result >= 0 && result != quiet)
		SAY("%s = %d", self->call, result);
	else if (result != quiet)
		SAY("%s = %d (%s)", self->call, result, fi_strerror(-result));
	return result;
}

void check(int result, const char *step, const int *allowed, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (result == SKIPPED || allowed[i] == (result < 0 ? result : OK))
			return;
	SAY("unexpected result %d of %s", result, step);
	_exit(FAILED);
}
