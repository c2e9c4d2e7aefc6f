/* ==== Steering: the failures that a memory checker does not report. Each ends the program. ==== */

#include <sys/syscall.h>
#include <ucontext.h>

enum { SPIN_SECONDS = 1, HANG_SECONDS = 3, HANG_LAPS = 200, SPIN_SAMPLES = 24, TICK_NS = 5000000 };

static double last_progress;
static unsigned laps_without_progress;

static void note_progress(void)
{
	last_progress = seconds_on(CLOCK_MONOTONIC);
	laps_without_progress = 0;
}

/* Called whenever a thread has to wait. Laps count too, so that a starved process does not look stuck. */
static void check_for_hang(void)
{
	bool deadlock = false;

	if (++laps_without_progress < HANG_LAPS || seconds_on(CLOCK_MONOTONIC) - last_progress < HANG_SECONDS * slowdown)
		return;
	for (struct steered_thread *thread = threads; thread < threads + actor_count; thread++)
		deadlock |= thread->state == BLOCKED;
	TELL("FAILURE %s", deadlock ? "deadlock" : "hang");
	for (struct steered_thread *thread = threads; thread < threads + actor_count; thread++) {
		if (can_run(thread))
			TELL("%s is stuck after %s", actor_of(thread)->plan.name, thread->last_firm_key);
		if (thread->state == BLOCKED || (!deadlock && thread->state == STALLED))
			print_stack(&thread->blocked_at, NULL);
	}
	_exit(FAILED);
}

static void print_interrupted_stack(const ucontext_t *context)
{
	struct stack stack;

	take_stack(&stack);
#if defined(__x86_64__)
	print_stack(&stack, (void *) context->uc_mcontext.gregs[REG_RIP]);
#else
	(void) context;
	print_stack(&stack, NULL);
#endif
}

/* A call spins if it has used a second of the processor. The loop is in the innermost function that all samples share. */
static void on_tick(int signal_number, siginfo_t *info, void *context)
{
	static int samples;
	static struct stack stacks[SPIN_SAMPLES];
	static const struct steered_thread *sampled;
	static double sampled_call;

	(void) signal_number, (void) info, (void) context;
	if (!me || !self->in_call || me->state == BLOCKED ||
	    seconds_on(CLOCK_THREAD_CPUTIME_ID) - me->cpu_at_call < SPIN_SECONDS * slowdown)
		return;
	if (sampled != me || sampled_call != me->cpu_at_call)
		samples = 0;
	sampled = me;
	sampled_call = me->cpu_at_call;
	take_stack(&stacks[samples++]);
	if (samples < SPIN_SAMPLES)
		return;
	TELL("FAILURE %s", "spin");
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
	bool near_null = signal_number == SIGSEGV && info->si_code != SI_KERNEL && (uintptr_t) info->si_addr < 64 * KiB;

	TELL("FAILURE %s", signal_number == SIGABRT ? "assertion" : near_null ? "null-dereference" : "segfault");
	print_interrupted_stack(context);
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
	note_progress();
}
