package epsim.scenarios.internal.interpreter;

import static java.util.Objects.requireNonNull;

import epsim.core.Loop;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code close} step, and the closing of what a scenario leaves open. */
final class Closing {
    private static final int BUSY = Errno.EBUSY.result();

    private Closing() {}

    /** {@code expected} is what the step says it may return, if it says. */
    static Action step(Scope scope, Call.Close step, Optional<Result> expected) {
        Reference objects = scope.reference(step.object());
        boolean faulty = scope.plan().traits.faulty;
        return actor -> {
            for (int copy = 0; copy < objects.count(); copy++) {
                Handle handle = objects.slot(actor, copy).await(actor, Handle.class);
                if (handle == null) {
                    continue;
                }
                int result = step.retry() ? closeWhenFree(actor, handle) : close(actor, handle);
                boolean excused = faulty && expected.isEmpty() && result != BUSY;
                if (!excused && !expected.orElse(Result.OK).allows(result)) {
                    throw unexpected(actor, handle, result, expected.orElse(Result.OK));
                }
            }
        };
    }

    /** Closes what is still open, in the contract's order, and frees the application's memory. */
    static void tidyUp(Actor main) {
        List<Handle> open = main.run.handles();
        open.removeIf(Handle::isClosed);
        open.sort(Comparator.comparing(handle -> handle.kind));
        for (Handle handle : open) {
            if (!handle.isClosed()) {
                closeOrFail(main, handle);
            }
        }
        List<Memory> blocks = new ArrayList<>();
        for (Actor actor : main.run.actors) {
            actor.memory.addTo(blocks);
        }
        for (Memory block : blocks) {
            if (!block.isFreed()) {
                block.release(main);
            }
        }
    }

    /** Closes an object that no step names, and that nothing depends on. */
    static void closeOrFail(Actor actor, Handle handle) {
        if (close(actor, handle) == BUSY) {
            throw unexpected(actor, handle, BUSY, Result.OK);
        }
    }

    private static int closeWhenFree(Actor actor, Handle handle) {
        Loop loop = actor.sim.pollingLoop();
        int result;
        do {
            Application.lap(loop);
            result = close(actor, handle);
        } while (result == BUSY);
        return result;
    }

    private static int close(Actor actor, Handle handle) {
        actor.sim.call(() -> "fi_close(" + handle.seenBy(actor) + ")");
        handle.requireOpen(actor, "fi_close");
        // A close that the provider must refuse is legal, and leaves the object in use.
        boolean mustBeRefused = dependentOf(actor, handle) != null;
        if (!mustBeRefused) {
            handle.beginClose(actor);
        }
        handle.serialization().enterControl(actor, "fi_close");
        int result = actor.noted("fi_close", Fi.close(handle.fid));
        handle.serialization().leaveControl();
        if (result == BUSY) {
            if (!mustBeRefused) {
                handle.reopen();
            }
            return result;
        }
        handle.endClose();
        Handle dependent = mustBeRefused ? dependentOf(actor, handle) : null;
        if (dependent != null) {
            throw Application.brokenPromise(
                    actor.sim,
                    requireNonNull(handle.kind.refusal),
                    returned(handle, result) + " although " + dependent.identity.fullName() + " is open");
        }
        if (handle instanceof EndpointHandle endpoint && endpoint.companion != null) {
            closeOrFail(actor, endpoint.companion);
        }
        return result;
    }

    /** An open object that depends on this one. */
    private static @Nullable Handle dependentOf(Actor actor, Handle handle) {
        // An AV or EQ that came with an endpoint serves no other, and its close need not look at other threads.
        if (handle.kind.refusal == null || handle.identity.isPart()) {
            return null;
        }
        for (Handle other : actor.run.handles()) {
            if (other.parents.contains(handle) && other.isOpen()) {
                return other;
            }
        }
        return null;
    }

    private static RuntimeException unexpected(Actor actor, Handle handle, int result, Result expected) {
        Handle dependent = result == BUSY ? dependentOf(actor, handle) : null;
        String reason = dependent == null ? "" : "; " + dependent.identity.fullName() + " is still open";
        return Application.unexpectedResult(actor.sim, returned(handle, result) + ", not " + expected + reason);
    }

    private static String returned(Handle handle, int result) {
        return "fi_close(" + handle.identity.fullName() + ") returned " + Result.spell(result);
    }
}
