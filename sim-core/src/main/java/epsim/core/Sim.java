package epsim.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * One run of the simulation, as a model sees it.
 *
 * <p>Whatever two threads or events share, or a loop waits on, must live in the {@link #heap()} or in a {@link Cell},
 * {@link Ref}, {@link Atomic} or {@link Channel}. State in a plain Java field is invisible to spin proofs and to
 * exhaustive search, and makes both unsound. Fields that never change once their object is shared are fine.
 *
 * <p>A model uses no {@code finally} and no {@code synchronized}, because a run can end anywhere.
 */
public interface Sim {
    Heap heap();

    /** Starts a thread. The run lasts until all such threads have ended. */
    @CanIgnoreReturnValue
    SimThread spawn(String name, Runnable body);

    /** Starts a thread that may stay idle for ever, such as a provider's progress thread. */
    @CanIgnoreReturnValue
    SimThread spawnDaemon(String name, Runnable body);

    /** The running thread. A device event has none. */
    SimThread currentThread();

    Mutex mutex(String name);

    /** A mutex embedded in a heap object: each use also touches {@code address}. */
    Mutex mutex(String name, long address);

    Mutex spinlock(String name);

    /** A spinlock embedded in a heap object: each use also touches {@code address}. */
    Mutex spinlock(String name, long address);

    Condition condition(String name);

    Atomic atomic(String name, long initial);

    Cell cell(long initial);

    /** An empty reference. */
    <T> Ref<T> ref();

    <T> Channel<T> channel();

    /** Begins a loop of the library that may be endless. If it is, the finding is a spin. */
    Loop loop();

    /** Begins a loop in which an application polls. If what it waits for cannot come, the finding is a hang. */
    Loop pollingLoop();

    /**
     * Begins a loop that surely ends, such as one over a script's steps. It is optional: its cursors only tell an
     * exhaustive search that the thread remembers nothing else of earlier laps, so that more runs meet in one state.
     */
    Loop boundedLoop();

    /** Marks the start of an API call, where every search may switch. {@code text} is the story's line for it. */
    void call(Supplier<String> text);

    /** Lets other threads and events go first, as they may before a system call or a look at a device. */
    void preempt();

    /** Adds a line to the story. {@code text} is evaluated only in a traced run, and its reads have no effect. */
    void note(Supplier<String> text);

    /**
     * Makes a device event pending. It happens at some later time, in no order with other events, and in one piece:
     * it cannot lock or wait. {@code text} also names it in saved failures, so it must not depend on when it is asked.
     */
    void post(Supplier<String> text, Runnable event);

    /**
     * As {@link #post}, for interchangeable events such as the data packets of one operation. Exhaustive search runs
     * pending events of {@code equals} groups oldest first, so that their orders count once.
     */
    void postSymmetric(Object group, Supplier<String> text, Runnable event);

    /** Lets {@code fault} happen once, as a device event, wherever the scheduler likes or not at all. */
    void postFault(String name, Runnable fault);

    /** Lets the {@link #faultPoint}s of this name fail, at most {@code times} times in the run. */
    void allowFault(String name, int times);

    /** Makes the next {@link #faultPoint} of this name that the calling thread, or any event, reaches surely fail. */
    void forceFault(String name);

    /**
     * Whether the operation here fails. It never does unless the fault was allowed or forced.
     *
     * @param name the kind of fault, such as {@code allocation-fails}
     * @param site what would fail, for the story and for the summary of what a sweep reached
     */
    boolean faultPoint(String name, String site);

    /** A free choice of the environment or the application, from 0 to {@code options - 1}. Shrinking prefers 0. */
    int choose(String name, int options);

    /** The virtual time since the run began. */
    Duration now();

    /**
     * Starts a timer. Threads and devices may be up to 100 ms late, so a timer that is due within that time races
     * with them. A later one fires only once nothing else can happen.
     */
    Timer timer(Duration delay);

    /** As {@link #timer}, and runs {@code event} as a device event when it fires. */
    @CanIgnoreReturnValue
    Timer after(Duration delay, Supplier<String> text, Runnable event);

    /** Blocks until a {@link #timer} of this length fires. */
    void sleep(Duration duration);

    /**
     * Blocks until {@code condition} holds, as in {@code epoll_wait}. The condition only reads tracked state.
     *
     * @param what what is awaited, for the report of a hang: "a completion"
     */
    void await(String what, BooleanSupplier condition);

    /**
     * Says what the running thread is about to poll or wait for. It holds until the next call, or until the scenario's step
     * ends. {@code awaited} is evaluated only if the thread hangs, and each of its items is then a finding.
     */
    void waitsFor(Supplier<List<Awaited>> awaited);

    /** An assertion that the modelled code itself makes. If it does not hold, the run ends with a finding. */
    void check(boolean condition, String assertion);

    /**
     * Ends the run with a finding. It is for monitors and general mechanisms (an API contract, a bounded stack); a
     * model of a library never decides that a bug happened. It does not return, so write {@code throw sim.fail(...)}.
     */
    RuntimeException fail(Finding.Kind kind, String message);

    /** As {@link #fail}, for a monitor that finds different failures in one place. See {@link Finding#detail}. */
    RuntimeException fail(Finding.Kind kind, String message, String detail);

    /** As {@link #fail}, but the run goes on. */
    void report(Finding.Kind kind, String message);

    /** Ends the run without a finding or a leak check, as {@code _exit} does. Reports count runs by {@code reason}. */
    RuntimeException exit(String reason);

    /** Notes that the application left an object open, which is closed on its behalf. A verdict names such objects. */
    void closedForApplication(String object);

    /** Installs what the operating system does when an access faults, such as running a signal handler. */
    void onTrap(TrapHandler handler);
}
