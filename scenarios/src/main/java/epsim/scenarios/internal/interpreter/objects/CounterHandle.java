package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Awaited;
import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.ExclusiveUse;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.Rule;
import epsim.scenarios.internal.language.Verb;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** An open counter, and the operations that it counts. */
public final class CounterHandle extends Handle {
    /** Added to {@link #posted} once a count no longer says how many operations have ended. */
    private static final long UNKNOWABLE = 1L << 62;

    final Counter counter;
    final List<ExclusiveUse> uses;
    private final boolean waitObject;
    private final Cell ready;
    private final Cell posted;
    private final TrackedStack<Operation> operations;

    public CounterHandle(Identity identity, Counter counter, DomainHandle domain, boolean waitObject) {
        super(Kind.COUNTER, identity, counter, List.of(domain));
        this.counter = counter;
        this.waitObject = waitObject;
        uses = domain.monitor().usesOf(identity);
        Sim sim = identity.maker().sim();
        ready = sim.cell(0);
        posted = sim.cell(0);
        operations = new TrackedStack<>(sim);
    }

    /** Lets it be read from now on, as rule O2 has it. */
    void endpointEnabled() {
        if (ready.get() == 0) {
            ready.set(1);
        }
    }

    /** It also counts what is no single operation of the application's. */
    void countsMore() {
        posted.set(posted.get() | UNKNOWABLE);
    }

    void posted(Operation operation) {
        if (operation.verb == Verb.MULTI_RECEIVE || operation.verb == Verb.PEEK) {
            countsMore();
        }
        posted.add(1);
        operations.add(operation);
    }

    void refused() {
        posted.add(-1);
    }

    /** {@code fi_cntr_read}. Without an enabled endpoint it makes no call. */
    public long read(Caller caller) {
        long count = ready.get() == 0 ? 0 : data(caller, "fi_cntr_read", () -> Fi.cntrRead(counter));
        reached(count);
        return count;
    }

    /** Returns 0, {@code -FI_ETIMEDOUT}, or {@code -FI_EAVAIL} once an operation has failed. */
    public int await(Caller caller, long value, boolean blocking, Optional<Duration> timeout) {
        caller.sim().waitsFor(() -> List.of(Awaited.fromLibrary("a counter that stays below its value")));
        if (blocking) {
            requireWaitObject(waitObject, caller, "fi_cntr_wait");
        }
        if (!blocking || ready.get() == 0) {
            return poll(caller, value, timeout);
        }
        // fi_cntr_wait notices only the errors that come while it waits.
        if (hasErrors(caller)) {
            return Errno.EAVAIL.result();
        }
        int result = (int) data(caller, "fi_cntr_wait", () -> Fi.cntrWait(counter, value, timeout));
        long count = result == 0 ? read(caller) : value;
        if (count < value) {
            throw ApplicationFrames.brokenPromise(
                    caller.sim(),
                    Rule.W1,
                    "fi_cntr_wait(" + identity.fullName() + ", " + value + ") returned ok, and the counter is "
                            + count);
        }
        return caller.noted("fi_cntr_wait", result);
    }

    private int poll(Caller caller, long value, Optional<Duration> timeout) {
        Patience patience = new Patience(caller.sim(), timeout);
        Loop loop = caller.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            if (read(caller) >= value) {
                return patience.end(0);
            } else if (hasErrors(caller)) {
                return patience.end(Errno.EAVAIL.result());
            } else if (patience.isOver()) {
                return Errno.ETIMEDOUT.result();
            }
        }
    }

    private boolean hasErrors(Caller caller) {
        return ready.get() != 0 && data(caller, "fi_cntr_readerr", () -> Fi.cntrReaderr(counter)) > 0;
    }

    /** A count of all that was posted tells the application that their buffers are its own again. */
    private void reached(long count) {
        if (count > 0 && count >= posted.get()) {
            operations.dropUntil(operation -> {
                operation.counted();
                return false;
            });
        }
    }

    private long data(Caller caller, String function, LongSupplier call) {
        caller.sim().call(() -> function + "(" + seenBy(caller) + ")");
        enterData(caller, function, uses);
        long result = call.getAsLong();
        leaveData(caller, uses);
        return result;
    }
}
