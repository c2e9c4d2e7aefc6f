package epsim.models.internal.ucx.ucp.core;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import java.util.ArrayList;
import java.util.Collections;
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

    /** Equal entries in a row. An endless loop can add one on each lap, and must not make each lap slower than the last. */
    private record Row(Entry entry, int copies) {}

    private final Sim sim;

    /** Whether one-shot callbacks are in a hash table keyed by address, and so run in any order. */
    private final boolean hashesOneShots;

    /** One value and not a channel, so that a lap which adds a callback and runs it counts as no change. */
    private final Ref<ImmutableList<Row>> rows;

    CallbackQueue(Sim sim, UcpVersion version) {
        this.sim = sim;
        hashesOneShots = version.has(UcpFix.ONE_SHOTS_HASHED);
        rows = sim.ref();
    }

    /** {@code ucs_callbackq_add_oneshot} always adds. The older {@code uct_worker_progress_register_safe} adds once. */
    void add(Routine callback, long argument) {
        Entry entry = new Entry(callback, argument);
        if (hashesOneShots || !queued().contains(entry)) {
            List<Row> longer = new ArrayList<>(rows());
            append(longer, entry);
            rows.set(ImmutableList.copyOf(longer));
        }
    }

    /** Returns whether it was queued. */
    @CanIgnoreReturnValue
    boolean remove(Routine callback, long argument) {
        Entry entry = new Entry(callback, argument);
        boolean wasQueued = queued().contains(entry);
        if (wasQueued) {
            change(list -> list.removeIf(entry::equals));
        }
        return wasQueued;
    }

    /** Removes the entries of {@code callback} that {@code filter} takes. A filter may also dispose of the argument. */
    @Upstream(value = "ucs_callbackq_remove_if", file = "src/ucs/datastruct/callbackq.c")
    void removeIf(Routine callback, LongPredicate filter) {
        for (Entry entry : queued()) {
            // An earlier call of the filter may have taken this entry off.
            if (entry.callback == callback && queued().contains(entry) && filter.test(entry.argument)) {
                remove(callback, entry.argument);
            }
        }
    }

    /** Runs what is queued now. What these callbacks add waits for the next call. */
    void dispatch(Consumer<Entry> call) {
        List<Entry> hashed = new ArrayList<>();
        for (Entry entry : queued()) {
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
        if (queued().contains(entry)) {
            if (entry.isOneShot()) {
                change(list -> list.remove(entry));
            }
            call.accept(entry);
        }
    }

    private List<Row> rows() {
        return requireNonNullElse(rows.get(), ImmutableList.of());
    }

    private List<Entry> queued() {
        List<Entry> entries = new ArrayList<>();
        rows().forEach(row -> entries.addAll(Collections.nCopies(row.copies(), row.entry())));
        return entries;
    }

    private void change(Consumer<List<Entry>> edit) {
        List<Entry> entries = queued();
        edit.accept(entries);
        List<Row> changed = new ArrayList<>();
        entries.forEach(entry -> append(changed, entry));
        rows.set(changed.isEmpty() ? null : ImmutableList.copyOf(changed));
    }

    private static void append(List<Row> to, Entry entry) {
        boolean repeats = !to.isEmpty() && to.get(to.size() - 1).entry().equals(entry);
        to.add(new Row(entry, repeats ? to.remove(to.size() - 1).copies() + 1 : 1));
    }
}
