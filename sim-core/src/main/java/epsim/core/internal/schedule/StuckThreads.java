package epsim.core.internal.schedule;

import static java.util.Objects.requireNonNull;

import epsim.core.Awaited;
import epsim.core.Finding;
import epsim.core.ScenarioStep;
import epsim.core.internal.state.RunListener;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why nothing more can happen although some threads have not ended. It runs on the driver. */
public final class StuckThreads {
    private static final int MOST_VALUES = 8;

    private final Scheduler scheduler;
    private final RunListener listener;
    private final List<ThreadActor> stuck;

    public StuckThreads(Scheduler scheduler) {
        this.scheduler = scheduler;
        listener = scheduler.store.listener();
        stuck = scheduler.tasks.stream().filter(task -> !task.ended).toList();
    }

    /** One finding, or for a hang one for each different thing that is awaited. */
    public List<Finding> verdict() {
        // A daemon that is idle in its loop is at rest, unless it keeps a lock from others.
        Optional<ThreadActor> spinner = first(
                        task -> spins(task) && task.locksHeld > 0 && (!task.daemon || isAwaited(task)))
                .or(() -> first(task -> spins(task) && !task.daemon && !anyWaitsForALock()));
        if (spinner.isPresent()) {
            return List.of(finding(Finding.Kind.SPIN, spinner.get(), spinMessage(spinner.get()), ""));
        }
        Optional<ThreadActor> blocked = first(this::isOnLockCycle).or(() -> first(task -> task.awaitedLock != null));
        if (blocked.isPresent()) {
            return List.of(finding(
                    Finding.Kind.DEADLOCK, blocked.get(), deadlockMessage(blocked.get()), whyHeld(blocked.get())));
        }
        List<Finding> hangs = hangsInTheLibrary();
        if (!hangs.isEmpty()) {
            return hangs;
        }
        // A thread that only waits for another one is a victim.
        Optional<ThreadActor> waiter = first(task -> task.idle != null
                        && !task.daemon
                        && !watchesAThread(task)
                        && awaitedBy(task).isEmpty())
                .or(() -> first(task -> task.idle != null && task.daemon && isJoined(task)))
                .or(() -> first(task -> task.idle != null && !task.daemon && !watchesAThread(task)))
                .or(() -> first(task -> task.idle != null && !task.daemon))
                .or(() -> first(task -> task.idle != null));
        return List.of(waiter.map(task -> hang(task, awaitedBy(task).stream().findFirst()))
                .orElseGet(() -> finding(Finding.Kind.DEADLOCK, stuck.get(0), activity(stuck.get(0)), "")));
    }

    /** Each is reported, so that a hang that is accepted hides no other in the same run. */
    private List<Finding> hangsInTheLibrary() {
        Map<Finding.Signature, Finding> hangs = new LinkedHashMap<>();
        for (ThreadActor task : stuck) {
            for (Awaited awaited : awaitedBy(task)) {
                if (!awaited.fromAnotherThread()) {
                    Finding hang = hang(task, Optional.of(awaited));
                    hangs.putIfAbsent(hang.signature(), hang);
                }
            }
        }
        return List.copyOf(hangs.values());
    }

    private List<Awaited> awaitedBy(ThreadActor task) {
        return task.idle == null || task.daemon ? List.of() : scheduler.store.quietly(task.awaited);
    }

    private Finding hang(ThreadActor task, Optional<Awaited> awaited) {
        String detail = awaited.map(it -> "awaits " + it.what()).orElse("");
        String who = task.step().map(step -> "'" + step.text() + "'").orElse("it");
        return finding(
                Finding.Kind.HANG,
                task,
                activity(task) + ", and nothing more can happen" + (detail.isEmpty() ? "" : ": " + who + " " + detail),
                detail);
    }

    private String whyHeld(ThreadActor task) {
        ThreadActor holder = requireNonNull(holderFor(task));
        if (holder == task) {
            return "the thread holds the lock itself";
        }
        if (isOnLockCycle(task)) {
            return "threads wait for each other's locks";
        }
        return "another thread keeps the lock";
    }

    private Optional<ThreadActor> first(Predicate<ThreadActor> test) {
        return stuck.stream().filter(test).findFirst();
    }

    private static boolean spins(ThreadActor task) {
        return task.idle != null
                && (task.idle.loop.kind == SimLoop.Kind.LIBRARY || task.idle.loop.kind == SimLoop.Kind.WALK);
    }

    private boolean anyWaitsForALock() {
        return stuck.stream().anyMatch(task -> task.awaitedLock != null);
    }

    private boolean isAwaited(ThreadActor holder) {
        return stuck.stream().anyMatch(task -> holderFor(task) == holder);
    }

    private boolean isJoined(ThreadActor thread) {
        return stuck.stream().anyMatch(task -> task.awaitedThread == thread);
    }

    private static @Nullable ThreadActor holderFor(ThreadActor task) {
        return task.awaitedLock == null ? null : task.awaitedLock.owner;
    }

    private boolean isOnLockCycle(ThreadActor start) {
        ThreadActor task = holderFor(start);
        for (int hops = 0; task != null && task != start && hops < stuck.size(); hops++) {
            task = holderFor(task);
        }
        return task == start;
    }

    private boolean watchesAThread(ThreadActor task) {
        IdleCycle cycle = requireNonNull(task.idle);
        return stuck.stream().anyMatch(other -> cycle.reads(other.endedLocation));
    }

    private String spinMessage(ThreadActor task) {
        IdleCycle cycle = requireNonNull(task.idle);
        List<String> cursors = listener.cursorNames(cycle.loop.number, cycle.laps);
        String path = cursors.isEmpty() ? "" : " (" + String.join(" -> ", cursors) + " -> " + cursors.get(0) + ")";
        List<String> values = listener.valuesSeen(cycle.loop.number, cycle.laps, cycle.locations);
        String seen = values.isEmpty()
                ? ""
                : ": " + values.stream().limit(MOST_VALUES).collect(Collectors.joining(", "));
        return "loops for ever: " + (cycle.laps == 1 ? "each lap" : "every " + cycle.laps + " laps it")
                + " comes back to" + " the same state" + path + ", and nothing can change what it reads" + seen;
    }

    private String deadlockMessage(ThreadActor start) {
        StringBuilder message = new StringBuilder(activity(start));
        List<ThreadActor> told = new ArrayList<>(List.of(start));
        for (ThreadActor task = holderFor(start); task != null && !told.contains(task); task = holderFor(task)) {
            told.add(task);
            message.append("; ").append(task.name()).append(' ').append(activity(task));
        }
        return message.toString();
    }

    private static String activity(ThreadActor task) {
        SimLock lock = task.awaitedLock;
        if (task.ended) {
            return "has ended";
        } else if (lock != null) {
            String holder = lock.owner == task
                    ? "it holds itself"
                    : requireNonNull(lock.owner).name() + " holds";
            return (lock.spins ? "spins on " : "waits for ") + lock.name() + ", which " + holder;
        } else if (task.awaitedThread != null) {
            return "waits for " + task.awaitedThread.name() + " to end";
        }
        SimLoop loop = requireNonNull(task.idle).loop;
        return switch (loop.kind) {
            case LIBRARY, WALK -> "loops without effect";
            case POLLING -> "polls in vain";
            case WAIT -> "waits for " + loop.awaited;
        };
    }

    private Finding finding(Finding.Kind kind, ThreadActor culprit, String message, String detail) {
        List<Finding.Site> others = !listener.explains()
                ? List.of()
                : stuck.stream()
                        .filter(task -> task != culprit && task.awaitedThread == null)
                        .map(task -> new Finding.Site(task.name(), activity(task), scheduler.stackOf(task)))
                        .toList();
        return new Finding(
                kind,
                message,
                culprit.name(),
                scheduler.stackOf(culprit),
                Optional.empty(),
                Optional.empty(),
                others,
                detail,
                stepOf(culprit));
    }

    /** A library's own thread has no step, but the thread that waits for its end has. */
    private Optional<ScenarioStep> stepOf(ThreadActor culprit) {
        return culprit.step()
                .or(() -> first(task -> task.awaitedThread == culprit).flatMap(ThreadActor::step));
    }
}
