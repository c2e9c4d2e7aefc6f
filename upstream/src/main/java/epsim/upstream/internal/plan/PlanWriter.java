package epsim.upstream.internal.plan;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Frame;
import epsim.core.Heap;
import epsim.core.ScenarioStep;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a trace from start to end, and writes a move for each thing that the scheduler can make happen. */
final class PlanWriter {
    private static final Pattern CALL = Pattern.compile(
            "(free|sends|writes|reads|connects|signals|FAULT|multi-receive-option|fi_av_insert)\\b.*|(fi_\\w+)\\((?:[^,)]*\\.)?([^#,)]*).*");
    private static final Pattern FATE = Pattern.compile("(\\S+) (dies|restarts)");
    private static final Pattern MAY_BE_RETRIED =
            Pattern.compile("fi_(t?send|t?recv|t?inject|write|read|connect|accept).*");
    private static final String INSERT = "fi_av_insert";
    private static final Set<String> SCENARIO_CHOICES = Set.of("maybe", "one-of");

    private final Trace trace;
    private final SymbolTable symbols;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<String, OpenCall> calls = new LinkedHashMap<>();
    /** What the scheduler calls each thread of the library's own. */
    private final Map<String, String> libraryThreads = new HashMap<>();

    /** A thread's latest call. For a thread of the library, that is all that it has done since it last waited. */
    private static final class OpenCall {
        final Draft first;
        final Optional<ScenarioStep> step;
        final List<Stop.LockOperation> locks = new ArrayList<>();
        /** The call itself, or its latest resumption. */
        Draft latest;
        /** Where the thread lost the processor, if it has done nothing since. */
        Optional<List<Frame>> preemptedAt = Optional.empty();
        /** Whether the thread has to wait, so that the real one stops there by itself. */
        boolean waits;
        /** The latest call of this step that is no poll; empty if there is none. */
        String firmCallOfStep = "";

        OpenCall(Draft first, Optional<ScenarioStep> step) {
            this.first = first;
            this.step = step;
            latest = first;
        }
    }

    PlanWriter(Trace trace, SymbolTable symbols) {
        this.trace = trace;
        this.symbols = symbols;
    }

    Plan write() {
        nameLibraryThreads();
        for (Trace.Entry entry : trace.entries()) {
            if (entry.actor().equals(Trace.DEVICE)) {
                ofDevice(entry.action());
            } else {
                ofThread(libraryThreads.getOrDefault(entry.actor(), entry.actor()), entry);
            }
        }
        // A thread that the run's end found inside a call must not finish that call first.
        calls.values().stream().filter(call -> call.preemptedAt.isPresent()).forEach(this::resume);
        return Draft.toPlan(drafts, symbols);
    }

    /** Such a thread's stacks begin in the library, and not with a call of its API. */
    private void nameLibraryThreads() {
        Multiset<String> started = HashMultiset.create();
        for (Trace.Entry entry : trace.entries()) {
            if (entry.action() instanceof TraceAction.Spawned spawned) {
                trace.entries().stream()
                        .filter(own -> own.actor().equals(spawned.thread())
                                && !own.stack().isEmpty())
                        .findFirst()
                        .map(own -> Iterables.getLast(own.stack()))
                        .filter(frame ->
                                !frame.isApplication() && !frame.function().startsWith("fi_"))
                        .map(frame -> symbols.isStripped() ? "??" : frame.function())
                        .ifPresent(function ->
                                libraryThreads.put(spawned.thread(), function + "#" + (started.add(function, 1) + 1)));
            }
        }
    }

    private void ofDevice(TraceAction action) {
        if (action instanceof TraceAction.Event event) {
            add(Move.ofNoThread(event.text().startsWith("a timer ") ? Move.Kind.TIMER : Move.Kind.EVENT, event.text()));
        } else if (action instanceof TraceAction.Fault fault) {
            Matcher fate = FATE.matcher(fault.text());
            if (fate.matches()) {
                add(Move.ofNoThread(fate.group(2).equals("dies") ? Move.Kind.DIES : Move.Kind.RESTARTS, fate.group(1)));
            } else if (!drafts.isEmpty()) {
                latest().faults.add(pointOf(fault));
            }
        }
    }

    private static String pointOf(TraceAction.Fault fault) {
        return fault.text().replaceFirst(" at .*", "");
    }

    private void ofThread(String thread, Trace.Entry entry) {
        TraceAction action = entry.action();
        OpenCall call = calls.get(thread);
        if (libraryThreads.containsValue(thread) && (call == null || call.waits)) {
            call = open(new Move(Move.Kind.CALL, thread, 0, "runs"), Optional.empty());
        }
        List<Frame> stack =
                action instanceof TraceAction.Failed failed ? failed.finding().stack() : entry.stack();
        // A step that is the first to send to a peer inserts its address, with no entry for that call.
        if (stack.stream().anyMatch(frame -> frame.function().equals(INSERT))
                && (call == null || !call.first.move.text().equals(INSERT))) {
            begin(thread, INSERT, Optional.empty());
            call = calls.get(thread);
        }
        if (action instanceof TraceAction.Call made) {
            begin(thread, made);
        } else if (action instanceof TraceAction.Ended && libraryThreads.containsValue(thread) && call != null) {
            resume(call);
        } else if (action instanceof TraceAction.Ended && !thread.equals("main")) {
            begin(thread, "ends", Optional.empty());
        } else if (action instanceof TraceAction.Chose choice && SCENARIO_CHOICES.contains(choice.name())) {
            drafts.add(new Draft(new Move(Move.Kind.CHOOSE, thread, choice.option(), choice.name())));
        } else if (call != null) {
            inCall(call, action, stack);
        }
    }

    private void inCall(OpenCall call, TraceAction action, List<Frame> stack) {
        boolean inLibrary = !stack.isEmpty() && !stack.get(0).isApplication();
        if (action instanceof TraceAction.Preempted) {
            call.preemptedAt = Optional.of(stack).filter(unused -> inLibrary);
            return;
        }
        if (inLibrary || call.preemptedAt.isPresent()) {
            resume(call);
        }
        if (action instanceof TraceAction.Blocked || action instanceof TraceAction.Idle) {
            call.waits |= inLibrary || action instanceof TraceAction.Idle;
        } else if (action instanceof TraceAction.Locked && inLibrary) {
            call.locks.add(new Stop.LockOperation(true, symbols.ofModel(stack)));
        } else if (action instanceof TraceAction.Unlocked) {
            call.locks.add(new Stop.LockOperation(false, List.of()));
        } else if (action instanceof TraceAction.Fault fault && pointOf(fault).equals(Heap.ALLOCATION_FAILS)) {
            call.first.failingAllocations.add(symbols.ofModel(stack));
        } else if (action instanceof TraceAction.Fault fault) {
            call.latest.faults.add(pointOf(fault));
        }
    }

    /** The call goes on. If others have moved meanwhile, it must have been stopped. */
    private void resume(OpenCall call) {
        if (isOvertaken(call)) {
            if (!call.waits) {
                call.latest.stopped = new Draft.Stopped(
                        call.first,
                        List.copyOf(call.locks),
                        symbols.ofModel(call.preemptedAt.orElse(List.of())),
                        hasOtherThreadMoved(call));
            }
            add(new Move(Move.Kind.RESUME, call.first.move.thread(), 0, call.first.move.text()));
            call.latest = latest();
        }
        call.waits = false;
        call.preemptedAt = Optional.empty();
    }

    private boolean hasOtherThreadMoved(OpenCall call) {
        return drafts.subList(drafts.lastIndexOf(call.latest) + 1, drafts.size()).stream()
                .anyMatch(draft -> draft.move.kind() != Move.Kind.EVENT && draft.move.kind() != Move.Kind.TIMER);
    }

    private boolean isOvertaken(OpenCall call) {
        int last = drafts.size() - 1;
        while (drafts.get(last).move.kind() == Move.Kind.CHOOSE) {
            last--;
        }
        return !drafts.get(last).equals(call.latest);
    }

    private void begin(String thread, TraceAction.Call made) {
        Matcher call = CALL.matcher(made.text());
        if (call.matches()) {
            begin(thread, call.group(1) != null ? call.group(1) : call.group(2) + " " + call.group(3), made.step());
        }
    }

    private void begin(String thread, String key, Optional<ScenarioStep> step) {
        OpenCall previous = calls.get(thread);
        boolean sameStep = previous != null && step.isPresent() && previous.step.equals(step);
        boolean repeats = Calls.isPoll(key) && !isPollStep(step);
        if (previous != null) {
            Move before = previous.first.move;
            if (previous.preemptedAt.isPresent()) {
                resume(previous);
            }
            repeats |= sameStep && isRetry(previous, key);
            previous.latest.finishesStep = !sameStep
                    && !previous.waits
                    && (before.kind() == Move.Kind.AGAIN
                            || MAY_BE_RETRIED.matcher(before.text()).matches());
        }
        OpenCall call = open(new Move(repeats ? Move.Kind.AGAIN : Move.Kind.CALL, thread, 0, key), step);
        if (!Calls.isPoll(key)) {
            call.firmCallOfStep = key;
        } else if (previous != null && sameStep) {
            call.firmCallOfStep = previous.firmCallOfStep;
        }
    }

    private static boolean isPollStep(Optional<ScenarioStep> step) {
        return step.filter(it -> it.text().startsWith("poll")).isPresent();
    }

    /** A post is made again after a poll of its queue, and a close at once. A claim's polls come before its first call. */
    private static boolean isRetry(OpenCall previous, String key) {
        String before = previous.first.move.text();
        return key.startsWith("fi_close")
                ? before.equals(key)
                : Calls.isPoll(before) && MAY_BE_RETRIED.matcher(key).matches() && previous.firmCallOfStep.equals(key);
    }

    @CanIgnoreReturnValue
    private OpenCall open(Move move, Optional<ScenarioStep> step) {
        add(move);
        OpenCall call = new OpenCall(latest(), step);
        calls.put(move.thread(), call);
        return call;
    }

    private Draft latest() {
        return drafts.get(drafts.size() - 1);
    }

    private void add(Move move) {
        drafts.add(new Draft(move));
    }
}
