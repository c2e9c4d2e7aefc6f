/* ==== Basics: chance, and the failures that a memory checker does not report ==== */

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ucp/api/ucp.h>
#include <ucs/debug/debug.h>
#include <ucs/debug/log_def.h>
#include <uct/api/uct_def.h>

enum { PASSED, FAILED, CANNOT_RUN };
enum { SPIN_SECONDS = 2, MOST_FRAMES = 40, MOST_LOG_LINES = 200, NULL_PAGES = 64 * 1024 };

#define TELL(format, ...) dprintf(STDERR_FILENO, "steering: " format "\n", __VA_ARGS__)
#define NEED(condition) ((condition) ? (void) 0 : give_up(#condition))

/* How many times slower than usual the program runs. */
static int slowdown = 1;
/* The thread whose turn it is. */
static pthread_t running;

static void give_up(const char *what)
{
	dprintf(STDERR_FILENO, "cannot run: %s is false\n", what);
	_exit(CANNOT_RUN);
}

static void *allocate(size_t size)
{
	void *block = calloc(1, size);

	NEED(block != NULL);
	return block;
}

/* A generator of its own, since UCX seeds and uses the C library's. */
static unsigned short random_state[3];

int choose(int options)
{
	return (int) (erand48(random_state) * options);
}

static void seed_choices(unsigned long seed)
{
	random_state[1] = (unsigned short) (seed * 40503);
	random_state[2] = (unsigned short) seed;
	choose(1);
}

/* Only exported functions have a name here. Valgrind gives the others. */
static void fail_here(const char *failure)
{
	void *frames[MOST_FRAMES];
	int depth = backtrace(frames, MOST_FRAMES);
	Dl_info symbol;

	TELL("FAILURE %s", failure);
	for (int i = 0; i < depth; i++)
		dprintf(STDERR_FILENO, "#%d  0x%016lx in %s ()\n", i, (unsigned long) frames[i],
			dladdr(frames[i], &symbol) && symbol.dli_sname ? symbol.dli_sname : "??");
	_exit(FAILED);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
	(void) context;
	if (number == SIGVTALRM && !pthread_equal(pthread_self(), running))
		pthread_kill(running, number);
	else if (number == SIGVTALRM)
		fail_here("spin: a call keeps the processor busy and does not return");
	else if (number == SIGABRT)
		fail_here("assertion: the process aborts");
	else if (number == SIGSEGV && info->si_code != SI_KERNEL && (uintptr_t) info->si_addr < NULL_PAGES)
		fail_here("null-dereference: SIGSEGV near address 0");
	else
		fail_here("segfault: the process crashes");
}

/* A loop that spins may warn on each lap. */
static ucs_log_func_rc_t limit_log(const char *file, unsigned line, const char *function, ucs_log_level_t level,
				   const ucs_log_component_config_t *component, const char *format, va_list arguments)
{
	static int lines;

	(void) file, (void) line, (void) function, (void) component, (void) format, (void) arguments;
	return level == UCS_LOG_LEVEL_WARN && lines++ > MOST_LOG_LINES ? UCS_LOG_FUNC_RC_STOP : UCS_LOG_FUNC_RC_CONTINUE;
}

static void start_watching(void)
{
	static const int signals[] = {SIGVTALRM, SIGABRT, SIGSEGV, SIGBUS};
	void *frame;

	ucs_log_push_handler(limit_log);
	/* The first backtrace loads the unwinder, which a signal handler could not. */
	backtrace(&frame, 1);
	for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
		struct sigaction old;

		/* UCX does not let a program replace a handler of its own. */
		if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_DFL)
			ucs_debug_disable_signal(signals[i]);
		NEED(sigaction(signals[i], &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO}, NULL) == 0);
	}
}

/* The clock counts only the time that the process computes, so a busy machine is no spin. */
static void restart_spin_clock(void)
{
	setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = SPIN_SECONDS * slowdown}, NULL);
}

/* The nearest error number, which is how scenarios spell results. */
static int result_of(ucs_status_t status)
{
	switch (status) {
	case UCS_OK: return 0;
	case UCS_ERR_NO_MEMORY: return -ENOMEM;
	case UCS_ERR_UNREACHABLE: return -EHOSTUNREACH;
	case UCS_ERR_CANCELED: return -ECANCELED;
	case UCS_ERR_CONNECTION_RESET: return -ECONNRESET;
	case UCS_ERR_ENDPOINT_TIMEOUT: return -ETIMEDOUT;
	default: return -EIO;
	}
}

static ucs_status_t open_context(bool workers_shared, ucp_context_h *context)
{
	return ucp_init(&(ucp_params_t){.field_mask = UCP_PARAM_FIELD_FEATURES | UCP_PARAM_FIELD_MT_WORKERS_SHARED,
					.features = UCP_FEATURE_TAG | UCP_FEATURE_RMA | UCP_FEATURE_AM,
					.mt_workers_shared = workers_shared},
			NULL, context);
}

/* Without a handler, the error mode is NONE. */
static ucs_status_t open_endpoint(ucp_worker_h worker, const void *address, ucp_err_handler_t handler, ucp_ep_h *ep)
{
	uint64_t error_fields = handler.cb ? UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE | UCP_EP_PARAM_FIELD_ERR_HANDLER : 0;

	return ucp_ep_create(worker, &(ucp_ep_params_t){.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS | error_fields,
							.address = address,
							.err_mode = UCP_ERR_HANDLING_MODE_PEER,
							.err_handler = handler}, ep);
}

static ucs_status_t set_handler(ucp_worker_h worker, int id, bool keeps, ucp_am_recv_callback_t callback, void *argument)
{
	return ucp_worker_set_am_recv_handler(worker, &(ucp_am_handler_param_t){
		.field_mask = UCP_AM_HANDLER_PARAM_FIELD_ID | UCP_AM_HANDLER_PARAM_FIELD_CB |
			      UCP_AM_HANDLER_PARAM_FIELD_ARG | UCP_AM_HANDLER_PARAM_FIELD_FLAGS,
		.id = (unsigned) id, .cb = callback, .arg = argument, .flags = keeps ? UCP_AM_FLAG_PERSISTENT_DATA : 0});
}

#define WITH_FLAGS(bits) (&(ucp_request_param_t){.op_attr_mask = UCP_OP_ATTR_FIELD_FLAGS, .flags = (bits)})
/* A message that is to complete fast is copied, as in the model, and not sent from the caller's memory. */
#define COPIED_WITH_FLAGS(bits) \
	(&(ucp_request_param_t){.op_attr_mask = UCP_OP_ATTR_FIELD_FLAGS | UCP_OP_ATTR_FLAG_FAST_CMPL, .flags = (bits)})
#define NO_PARAMETERS (&(ucp_request_param_t){.op_attr_mask = 0})

/* A long message has several of tcp's fragments of 8 KiB. Nobody looks at the bytes, so all calls share them. */
enum { SHORT_MESSAGE = 64, LONG_MESSAGE = 20000, TAG = 1 };
static char outgoing[LONG_MESSAGE], incoming[LONG_MESSAGE];
