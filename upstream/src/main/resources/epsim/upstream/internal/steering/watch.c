/* ==== Steering: the failures that a memory checker does not report. Each ends the program. ==== */

#include <sys/syscall.h>
#include <ucontext.h>

enum { SPIN_SECONDS = 2, SPIN_SAMPLES = 24, TICK_NS = 5000000, LAPS_BEFORE_TIMEOUTS = 50, HANG_LAPS = 400 };

/* How many times slower than usual the program runs. */
static unsigned slowdown = 1;
static int laps_without_progress;

/* Prints the running thread's stack and, if given, that of an earlier free. */
static void fail_here(const char *kind, const char *message, const struct stack *freed_at)
{
	struct stack stack;

	TELL("FAILURE %s: %s", kind, message);
	take_stack(&stack);
	print_stack(&stack, NULL);
	if (freed_at)
		print_stack(freed_at, NULL);
	_exit(FAILED);
}

static void note_progress(void)
{
	laps_without_progress = 0;
}

static bool is_any_thread(enum thread_state state)
{
	for (int i = 0; i < thread_count; i++)
		if (threads[i].state == state)
			return true;
	return false;
}

/* Called whenever a thread has to wait and the peers have done all that they can. It counts laps, and no real time. */
static void check_for_hang(void)
{
	enum thread_state worst;

	now += 5 * MILLISECOND;
	if (++laps_without_progress > LAPS_BEFORE_TIMEOUTS * thread_count)
		let_earliest_timeout_run_out();
	if (laps_without_progress < HANG_LAPS * thread_count)
		return;
	worst = is_any_thread(POLLING) ? POLLING : is_any_thread(BLOCKED) ? BLOCKED : STALLED;
	TELL("FAILURE %s", worst == POLLING ? "spin: a call polls for ever"
			 : worst == BLOCKED ? "deadlock: a lock is never released" : "hang: nothing more happens");
	for (struct steered_thread *thread = threads; thread < threads + thread_count; thread++) {
		if (can_run(thread))
			TELL("%s is stuck after %s", name_of(thread), thread->last_firm_key);
		if (thread->state == worst) {
			TELL("%s waits here:", name_of(thread));
			print_stack(&thread->waits_at, NULL);
		}
	}
	_exit(FAILED);
}

static void print_interrupted_stack(ucontext_t *context, const void *faulting_address)
{
	struct stack stack;
#if defined(__x86_64__)
	greg_t *registers = context->uc_mcontext.gregs;

	/* A call through a bad pointer leaves the unwinder nothing to start from, so this goes back to that call. */
	if (registers[REG_RIP] == (greg_t) faulting_address) {
		registers[REG_RIP] = *(greg_t *) registers[REG_RSP] - 1;
		registers[REG_RSP] += sizeof(greg_t);
	}
	take_stack(&stack);
	print_stack(&stack, (void *) registers[REG_RIP]);
#else
	(void) context, (void) faulting_address;
	take_stack(&stack);
	print_stack(&stack, NULL);
#endif
}

static void note_not_spinning(void)
{
	me->busy_since = seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

/* A call spins if it has used so much of the processor without waiting. The loop is in the frames that all samples share. */
static void on_tick(int signal_number, siginfo_t *info, void *context)
{
	static int samples;
	static struct stack stacks[SPIN_SAMPLES];
	static double sampled_since;

	(void) signal_number, (void) info, (void) context;
	if (!is_in_library() || me->state != READY ||
	    seconds_on(CLOCK_THREAD_CPUTIME_ID) - me->busy_since < SPIN_SECONDS * slowdown)
		return;
	if (sampled_since != me->busy_since)
		samples = 0;
	sampled_since = me->busy_since;
	take_stack(&stacks[samples++]);
	if (samples < SPIN_SAMPLES)
		return;
	TELL("FAILURE %s", "spin: a call keeps the processor busy and does not return");
	for (int i = 0; i < samples; i++)
		print_stack(&stacks[i], NULL);
	_exit(FAILED);
}

static void watch_for_spin(void)
{
	struct sigevent to_this_thread = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
	timer_t timer;

	to_this_thread._sigev_un._tid = (pid_t) syscall(SYS_gettid);
	NEED(timer_create(CLOCK_THREAD_CPUTIME_ID, &to_this_thread, &timer));
	NEED(timer_settime(timer, 0, &(struct itimerspec){{0, TICK_NS}, {0, TICK_NS}}, NULL));
}

static void on_crash(int signal_number, siginfo_t *info, void *context)
{
	/* The kernel gives no address for one that is not canonical. */
	bool has_address = signal_number == SIGSEGV && info->si_code != SI_KERNEL;
	struct fenced_block *block = has_address ? block_at(info->si_addr) : NULL;

	if (block)
		TELL("FAILURE use-after-free: an access %td bytes inside a freed block of %zu",
		     (char *) info->si_addr - block->start, block->size);
	else if (has_address && (uintptr_t) info->si_addr < 64 * KiB)
		TELL("FAILURE null-dereference: SIGSEGV at address 0x%lx", (unsigned long) info->si_addr);
	else
		TELL("FAILURE %s", signal_number == SIGABRT ? "assertion: the process aborts" : "segfault: the process crashes");
	print_interrupted_stack(context, info->si_addr);
	if (block)
		print_stack(&block->freed_at, NULL);
	_exit(FAILED);
}

static void handle(int signal_number, void (*handler)(int, siginfo_t *, void *))
{
	NEED(sigaction(signal_number, &(struct sigaction){.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL));
}

static void start_watching(void)
{
	handle(SIGVTALRM, on_tick);
	handle(SIGABRT, on_crash);
#ifndef __SANITIZE_ADDRESS__
	handle(SIGSEGV, on_crash);
	handle(SIGBUS, on_crash);
#endif
}

static bool depends_on(const struct object *it, const struct object *other)
{
	for (int job = 0; job < COUNTER_JOBS; job++)
		if (it->counters[job] == other)
			return true;
	return it->parent == other || it->tx_cq == other || it->rx_cq == other || it->bound_av == other ||
	       it->bound_eq == other;
}

/* The manual promises that an object in use is not closed. */
static void check_unused(struct object *closed)
{
	for (struct object *it = newest_object; it; it = it->older) {
		if (!it->closing && depends_on(it, closed)) {
			TELL("FAILURE contract: fi_close(%s) is not refused although %s is open", closed->name, it->name);
			_exit(FAILED);
		}
	}
}
