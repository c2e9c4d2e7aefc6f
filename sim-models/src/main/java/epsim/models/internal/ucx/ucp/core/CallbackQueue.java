package epsim.models.internal.ucx.ucp.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Channel;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** The slow path of a worker's {@code ucs_callbackq_t}: work that waits for the next progress call. */
final class CallbackQueue {
    /** The functions that UCP registers. */
    enum Routine {
        WORKER_FLUSH_PROGRESS,
        FLUSH_RESUME_SLOW_PATH,
        LOCAL_DISCONNECT_PROGRESS,
        ERR_HANDLE_PROGRESS,
        DISCARD_PROGRESS,
        DISCARD_DESTROY_PROGRESS
    }

    record Entry(Routine callback, long argument) {
        boolean isOneShot() {
            return callback != Routine.WORKER_FLUSH_PROGRESS;
        }
    }

    private final Sim sim;

    /** Whether one-shot callbacks are in a hash table keyed by address, and so run in any order. */
    private final boolean hashesOneShots;

    private final Channel<Entry> entries;

    CallbackQueue(Sim sim, UcpVersion version) {
        this.sim = sim;
        hashesOneShots = version.immediate();
        entries = sim.channel();
    }

    /** Adding a callback that is already queued changes nothing, as with {@code uct_worker_progress_register_safe}. */
    void add(Routine callback, long argument) {
        Entry entry = new Entry(callback, argument);
        if (!entries.snapshot().contains(entry)) {
            entries.add(entry);
        }
    }

    /** Returns whether it was queued. */
    @CanIgnoreReturnValue
    boolean remove(Routine callback, long argument) {
        Entry entry = new Entry(callback, argument);
        boolean queued = entries.snapshot().contains(entry);
        if (queued) {
            entries.removeIf(entry::equals);
        }
        return queued;
    }

    /** Removes the entries of {@code callback} that {@code filter} takes. A filter may also dispose of the argument. */
    @Upstream(value = "ucs_callbackq_remove_if", file = "src/ucs/datastruct/callbackq.c")
    void removeIf(Routine callback, LongPredicate filter) {
        for (Entry entry : entries.snapshot()) {
            if (entry.callback == callback && filter.test(entry.argument)) {
                entries.removeIf(entry::equals);
            }
        }
    }

    /** Runs what is queued now. What these callbacks add waits for the next call. */
    void dispatch(Consumer<Entry> call) {
        if (entries.isEmpty()) {
            return;
        }
        List<Entry> hashed = new ArrayList<>();
        for (Entry entry : entries.snapshot()) {
            if (hashesOneShots && entry.isOneShot()) {
                hashed.add(entry);
            } else {
                runIfQueued(entry, call);
            }
        }
        while (!hashed.isEmpty()) {
            int next = hashed.size() == 1 ? 0 : sim.choose("the next one-shot callback", hashed.size());
            runIfQueued(hashed.remove(next), call);
        }
    }

    private void runIfQueued(Entry entry, Consumer<Entry> call) {
        if (entry.isOneShot()
                ? remove(entry.callback, entry.argument)
                : entries.snapshot().contains(entry)) {
            call.accept(entry);
        }
    }
}
