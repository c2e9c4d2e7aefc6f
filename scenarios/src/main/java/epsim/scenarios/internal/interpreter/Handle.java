package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.models.fabric.Fid;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The application's view of an object that {@code fi_close} closes. */
class Handle {
    private static final long OPEN = 0;
    private static final long CLOSING = 1;
    private static final long CLOSED = 2;
    private static final Cell[] UNWATCHED = {};

    /** In the order in which they are closed. */
    enum Kind {
        ENDPOINT(null),
        MR(null),
        CQ(Rule.C2),
        AV(Rule.C4),
        EQ(Rule.C3),
        DOMAIN(Rule.C1);

        /** The rule by which its close is refused while others depend on it; null if none can. */
        final @Nullable Rule refusal;

        Kind(@Nullable Rule refusal) {
            this.refusal = refusal;
        }
    }

    final Kind kind;
    final Identity identity;
    final Fid fid;
    /** What must outlive it: its domain first, then what it is bound to. */
    final List<Handle> parents;

    private final Cell state;
    /** Whether each actor is in a call on it. One cell each, so that two users never conflict with each other. */
    private final Cell[] users;

    Handle(Kind kind, Identity identity, Fid fid, List<Handle> parents) {
        this.kind = kind;
        this.identity = identity;
        this.fid = fid;
        this.parents = parents;
        Actor maker = identity.maker();
        state = maker.sim.cell(OPEN);
        users = identity.contended() ? new Cell[maker.run.actors.length] : UNWATCHED;
        for (int index = 0; index < users.length; index++) {
            users[index] = maker.sim.cell(0);
        }
    }

    /** The rules for threads that hold in its domain. */
    Serialization serialization() {
        return parents.isEmpty() ? Serialization.NONE : parents.get(0).serialization();
    }

    final boolean isOpen() {
        return state.get() == OPEN;
    }

    final boolean isClosed() {
        return state.get() == CLOSED;
    }

    final void requireOpen(Actor actor, String function) {
        if (!isOpen()) {
            String when = isClosed() ? " after it was closed" : " while another thread closes it";
            throw Application.misuse(actor.sim, Rule.C0, function + " uses " + identity.fullName() + when);
        }
    }

    final void enter(Actor actor, String function) {
        requireOpen(actor, function);
        if (users.length > 0) {
            users[actor.index].set(1);
        }
    }

    final void leave(Actor actor) {
        if (users.length > 0) {
            users[actor.index].set(0);
        }
    }

    /** Makes a control call on this object. It has no line in the story unless the caller has given it one. */
    final <T> T control(Actor actor, String function, Supplier<T> call) {
        enter(actor, function);
        serialization().enterControl(actor, function);
        T result = call.get();
        serialization().leaveControl();
        leave(actor);
        return result;
    }

    /** Begins a data transfer call, in which the threading level lets no other thread hold any of {@code turns}. */
    final void enterData(Actor actor, String function, List<Turn> turns) {
        enter(actor, function);
        serialization().enterData(actor, function, turns);
    }

    final void leaveData(Actor actor, List<Turn> turns) {
        serialization().leaveData(turns);
        leave(actor);
    }

    /** Starts a close that nothing stands in the way of. */
    void beginClose(Actor actor) {
        for (int index = 0; index < users.length; index++) {
            if (users[index].get() != 0) {
                String user = actor.run.actors[index].role.name();
                throw Application.misuse(
                        actor.sim,
                        Rule.C0,
                        "fi_close closes " + identity.fullName() + " while " + user + " is in a call on it");
            }
        }
        state.set(CLOSING);
    }

    final void reopen() {
        state.set(OPEN);
    }

    final void endClose() {
        state.set(CLOSED);
    }

    final String seenBy(Actor actor) {
        return identity.seenBy(actor);
    }
}
