package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Cell;
import epsim.core.Ref;
import epsim.core.SimThread;
import epsim.models.fabric.Fid;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.ExclusiveUse;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.Rule;
import epsim.scenarios.internal.interpreter.contract.ThreadingMonitor;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The application's view of an object that {@code fi_close} closes. */
public abstract class Handle {
    private static final long OPEN = 0;
    private static final long CLOSING = 1;
    private static final long CLOSED = 2;
    private static final Cell[] UNWATCHED = {};

    private static final long IN_A_CALL = 1;
    private static final long IN_A_BUSY_CLOSE = 2;

    /** In the order in which they are closed. */
    enum Kind {
        BOUND_MR(null),
        ENDPOINT(null),
        LISTENER(null),
        MR(null),
        CQ(Rule.C2),
        COUNTER(Rule.C5),
        AV(Rule.C4),
        EQ(Rule.C3),
        DOMAIN(Rule.C1);

        /** The rule by which its close is refused while others depend on it; null if none can. */
        final @Nullable Rule refusal;

        Kind(@Nullable Rule refusal) {
            this.refusal = refusal;
        }

        /** The close of any such object, in words. */
        String closing() {
            return "the close of "
                    + switch (this) {
                        case ENDPOINT -> "an endpoint";
                        case LISTENER -> "a passive endpoint";
                        case COUNTER -> "a counter";
                        case MR, BOUND_MR -> "a memory region";
                        case CQ -> "a CQ";
                        case AV -> "an AV";
                        case EQ -> "an EQ";
                        case DOMAIN -> "a domain";
                    };
        }
    }

    final Kind kind;
    public final Identity identity;
    public final Fid fid;
    /** What must outlive it: its domain first, then what it is bound to. */
    final List<Handle> parents;

    private final Cell state;
    private final Ref<SimThread> closingThread;
    /** Whether each thread is in a call on it. One cell each, so that two users never conflict with each other. */
    private final Cell[] users;

    /** For an AV or EQ that came with an endpoint, that endpoint. The application knows the two as one object. */
    @Nullable
    Handle owner;

    Handle(Kind kind, Identity identity, Fid fid, List<Handle> parents) {
        this.kind = kind;
        this.identity = identity;
        this.fid = fid;
        this.parents = parents;
        Caller maker = identity.maker();
        state = maker.sim().cell(OPEN);
        closingThread = maker.sim().ref();
        users = identity.contended() ? new Cell[maker.threadCount()] : UNWATCHED;
        for (int index = 0; index < users.length; index++) {
            users[index] = maker.sim().cell(0);
        }
    }

    /** The rules for threads that hold in its domain. */
    ThreadingMonitor monitor() {
        return parents.isEmpty() ? ThreadingMonitor.NONE : parents.get(0).monitor();
    }

    final boolean isOpen() {
        return state.get() == OPEN;
    }

    public final boolean isClosed() {
        return state.get() == CLOSED;
    }

    public final void requireOpen(Caller caller, String function) {
        if (!isOpen()) {
            String when = isClosed() ? " after it was closed" : " while another thread closes it";
            throw ApplicationFrames.misuse(caller.sim(), Rule.C0, function + " uses " + identity.fullName() + when);
        }
    }

    final void enter(Caller caller, String function) {
        if (owner != null) {
            owner.enter(caller, function);
        }
        requireOpen(caller, function);
        mark(caller, IN_A_CALL);
    }

    /** Starts a close that the provider must refuse, which is a call like any other. */
    final void enterBusyClose(Caller caller) {
        mark(caller, IN_A_BUSY_CLOSE);
    }

    final void leave(Caller caller) {
        if (owner != null) {
            owner.leave(caller);
        }
        mark(caller, 0);
    }

    private void mark(Caller caller, long activity) {
        if (users.length > 0) {
            users[caller.index()].set(activity);
        }
    }

    /** A thread that is in a close which the provider had to refuse when it began. */
    final OptionalInt busyCloser() {
        for (int index = 0; index < users.length; index++) {
            if (users[index].get() == IN_A_BUSY_CLOSE) {
                return OptionalInt.of(index);
            }
        }
        return OptionalInt.empty();
    }

    /** Makes a control call on this object. It has no line in the story unless the caller has given it one. */
    public final <T> T control(Caller caller, String function, Supplier<T> call) {
        enter(caller, function);
        monitor().enterControl(caller, function);
        T result = call.get();
        monitor().leaveControl();
        leave(caller);
        return result;
    }

    /** Begins a data transfer call, in which the threading level lets no other thread hold any of {@code uses}. */
    public final void enterData(Caller caller, String function, List<ExclusiveUse> uses) {
        enter(caller, function);
        monitor().enterData(caller, function, uses);
    }

    public final void leaveData(Caller caller, List<ExclusiveUse> uses) {
        monitor().leaveData(uses);
        leave(caller);
    }

    final void requireWaitObject(boolean waitObject, Caller caller, String function) {
        if (!waitObject) {
            throw ApplicationFrames.misuse(
                    caller.sim(),
                    Rule.P5,
                    function + " uses " + identity.fullName() + ", which lacks 'wait-object: true'");
        }
    }

    /** What a careful application does first, as a part of closing it. */
    void prepareClose(Caller caller) {}

    /** Starts a close that nothing stands in the way of. */
    void beginClose(Caller caller) {
        beginCloseOf(caller.index(), caller);
        closingThread.set(caller.sim().currentThread());
    }

    /** From now on the close that thread {@code closer} makes may succeed, so no other call may overlap it. */
    final void beginCloseOf(int closer, Caller caller) {
        for (int index = 0; index < users.length; index++) {
            if (index != closer && users[index].get() != 0) {
                String user = caller.nameOf(index);
                throw ApplicationFrames.misuse(
                        caller.sim(),
                        Rule.C0,
                        "fi_close closes " + identity.fullName() + " while " + user + " is in a call on it");
            }
        }
        state.set(CLOSING);
    }

    final boolean isBeingClosedBy(SimThread thread) {
        return state.get() == CLOSING && thread.equals(closingThread.get());
    }

    final void reopen() {
        if (!isOpen()) {
            state.set(OPEN);
        }
    }

    final void endClose() {
        state.set(CLOSED);
    }

    public final String seenBy(Caller caller) {
        return identity.seenBy(caller);
    }
}
