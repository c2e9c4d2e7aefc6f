package epsim.scenarios.internal.interpreter.objects;

import static java.util.Objects.requireNonNull;

import epsim.core.Awaited;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.language.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** All that the application has opened or allocated in one run, and the closing of it under rules C0 to C4. */
public final class ApplicationObjects {
    private static final int BUSY = Errno.EBUSY.result();

    /** One list for each thread, so that two threads that make objects do not conflict with each other. */
    private final List<TrackedStack<Handle>> handles = new ArrayList<>();

    private final List<TrackedStack<NamedMemory>> memory = new ArrayList<>();

    public ApplicationObjects(Sim sim, int threads) {
        for (int thread = 0; thread < threads; thread++) {
            handles.add(new TrackedStack<>(sim));
            memory.add(new TrackedStack<>(sim));
        }
    }

    public void add(Handle handle) {
        handles.get(handle.identity.maker().index()).add(handle);
    }

    public void add(NamedMemory block) {
        memory.get(block.identity.maker().index()).add(block);
    }

    /** Every object that was opened: by thread, and the newest first. */
    List<Handle> handles() {
        List<Handle> all = new ArrayList<>();
        handles.forEach(ofThread -> ofThread.addTo(all));
        return all;
    }

    /** Closes what is still open, in the contract's order, and frees the application's memory. */
    public void tidyUp(Caller main) {
        List<Handle> open = handles();
        open.removeIf(Handle::isClosed);
        open.sort(Comparator.comparing(handle -> handle.kind));
        for (Handle handle : open) {
            if (!handle.isClosed()) {
                main.sim().closedForApplication(handle.identity.asWritten());
                closeOrFail(main, handle);
            }
        }
        List<NamedMemory> blocks = new ArrayList<>();
        memory.forEach(ofThread -> ofThread.addTo(blocks));
        for (NamedMemory block : blocks) {
            if (!block.isFreed()) {
                block.release(main);
            }
        }
    }

    /** Closes an object that no step names, and that nothing depends on. */
    public void closeOrFail(Caller caller, Handle handle) {
        if (close(caller, handle) == BUSY) {
            throw unexpected(caller, handle, BUSY, Result.OK);
        }
    }

    public int closeWhenFree(Caller caller, Handle handle) {
        caller.sim().waitsFor(() -> List.of(whyBusy(handle)));
        Loop loop = caller.sim().pollingLoop();
        int result;
        do {
            ApplicationFrames.lap(loop);
            result = close(caller, handle);
        } while (result == BUSY);
        return result;
    }

    private Awaited whyBusy(Handle handle) {
        return dependentOf(handle) == null
                ? Awaited.fromLibrary(handle.kind.closing() + ", which stays busy although nothing open depends on it")
                : Awaited.fromThread(handle.kind.closing() + " that an open object still depends on");
    }

    public int close(Caller caller, Handle handle) {
        handle.prepareClose(caller);
        caller.sim().call(() -> "fi_close(" + handle.seenBy(caller) + ")");
        handle.requireOpen(caller, "fi_close");
        // A close that the provider must refuse is legal, and leaves the object in use.
        boolean mustBeRefused = dependentOf(handle) != null;
        if (mustBeRefused) {
            handle.enterBusyClose(caller);
        } else {
            handle.beginClose(caller);
            releaseParents(caller, handle);
        }
        handle.monitor().enterControl(caller, "fi_close");
        int result = caller.noted("fi_close", Fi.close(handle.fid));
        handle.monitor().leaveControl();
        if (mustBeRefused) {
            handle.leave(caller);
        }
        if (result == BUSY) {
            handle.reopen();
            return result;
        }
        handle.endClose();
        Handle dependent = mustBeRefused ? dependentOf(handle) : null;
        if (dependent != null) {
            throw ApplicationFrames.brokenPromise(
                    caller.sim(),
                    requireNonNull(handle.kind.refusal),
                    returned(handle, result) + " although " + dependent.identity.fullName() + " is open");
        }
        if (handle instanceof EndpointHandle endpoint) {
            endpoint.connection.endpointClosed();
            if (endpoint.companion != null) {
                closeOrFail(caller, endpoint.companion);
            }
        }
        return result;
    }

    /** A close that began while this object stood in its way may succeed now. */
    private void releaseParents(Caller caller, Handle closing) {
        for (Handle parent : closing.parents) {
            OptionalInt closer = parent.busyCloser();
            if (closer.isPresent() && dependentOf(parent) == null) {
                parent.beginCloseOf(closer.getAsInt(), caller);
            }
        }
    }

    /** An open object that depends on this one. */
    private @Nullable Handle dependentOf(Handle handle) {
        // An AV or EQ that came with an endpoint serves no other, and its close need not look at other threads.
        if (handle.kind.refusal == null || handle.identity.isPart()) {
            return null;
        }
        for (Handle other : handles()) {
            if (other.parents.contains(handle) && other.isOpen()) {
                return other;
            }
        }
        return null;
    }

    public RuntimeException unexpected(Caller caller, Handle handle, int result, Result expected) {
        Handle dependent = result == BUSY ? dependentOf(handle) : null;
        String reason = dependent == null ? "" : "; " + dependent.identity.fullName() + " is still open";
        return ApplicationFrames.unexpectedResult(
                caller.sim(),
                returned(handle, result) + ", not " + expected + reason,
                handle.kind.closing() + " returns " + Result.spell(result));
    }

    private static String returned(Handle handle, int result) {
        return "fi_close(" + handle.identity.fullName() + ") returned " + Result.spell(result);
    }
}
