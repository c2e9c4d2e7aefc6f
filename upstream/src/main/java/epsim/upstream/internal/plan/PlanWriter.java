package epsim.upstream.internal.plan;

import epsim.core.Frame;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a trace from start to end, and writes a move for each thing that the scheduler can make happen. */
final class PlanWriter {
    private static final Pattern CALL =
            Pattern.compile("(fi_\\w+|free)\\((?:[^,)]*\\.)?([^#,)]*).*|(sends|signals|FAULT).*");
    private static final Pattern FATE = Pattern.compile("(\\S+) (dies|restarts)");
    private static final Set<String> SCENARIO_CHOICES = Set.of("maybe", "one-of");

    private final Set<String> armed;
    private final List<Move> moves = new ArrayList<>();
    private final List<Stop> stops = new ArrayList<>();
    private final Map<String, OpenCall> calls = new HashMap<>();
    private final Set<String> preempted = new LinkedHashSet<>();

    /** A thread's latest call. */
    private static final class OpenCall {
        final List<String> locks = new ArrayList<>();
        /** Its latest move: the call, or a resumption. */
        int move;
        /** Whether anyone else has made a move since. */
        boolean overtaken;
        /** Whether the thread has to wait, so that the real one stops there by itself. */
        boolean waits;

        OpenCall(int move) {
            this.move = move;
        }
    }

    PlanWriter(Set<String> armed) {
        this.armed = armed;
    }

    Plan write(Trace trace) {
        for (Trace.Entry entry : trace.entries()) {
            TraceAction action = entry.action();
            if (action instanceof TraceAction.Fault fault) {
                fault(fault.text());
            } else if (action instanceof TraceAction.Event event) {
                // The others are timers, which the order of the calls already stands for.
                if (event.text().contains(" -> ")) {
                    add(Move.ofDevice(Move.Kind.EVENT, event.text()));
                }
            } else if (!entry.actor().equals(Trace.DEVICE)) {
                ofThread(entry);
            }
        }
        // A thread that the run's end found inside a call must not finish that call first.
        preempted.forEach(thread -> Optional.ofNullable(calls.get(thread)).ifPresent(call -> resume(thread, call)));
        return new Plan(moves, stops);
    }

    private void fault(String text) {
        Matcher fate = FATE.matcher(text);
        String point = text.replaceFirst(" at .*", "");
        if (fate.matches()) {
            add(Move.ofDevice(fate.group(2).equals("dies") ? Move.Kind.DIES : Move.Kind.RESTARTS, fate.group(1)));
        } else if (armed.contains(point) && !moves.isEmpty()) {
            armBeforeLastMove(point);
        }
    }

    /** The fault strikes inside the last move, so it must be armed before that. */
    private void armBeforeLastMove(String point) {
        int last = moves.size() - 1;
        moves.add(last, Move.ofDevice(Move.Kind.ARM, point));
        calls.values().stream().filter(call -> call.move == last).forEach(call -> call.move++);
    }

    private void ofThread(Trace.Entry entry) {
        String thread = entry.actor();
        TraceAction action = entry.action();
        OpenCall call = calls.get(thread);
        if (action instanceof TraceAction.Preempted && isInLibrary(entry.stack())) {
            preempted.add(thread);
        } else {
            preempted.remove(thread);
        }
        if (action instanceof TraceAction.Call made) {
            begin(thread, made.text());
        } else if (action instanceof TraceAction.Chose choice && SCENARIO_CHOICES.contains(choice.name())) {
            moves.add(new Move(Move.Kind.CHOOSE, thread, choice.option(), choice.name()));
        } else if (call != null && (action instanceof TraceAction.Blocked || action instanceof TraceAction.Idle)) {
            resumeIfInLibrary(thread, call, entry.stack());
            call.waits = true;
        } else if (call != null && action instanceof TraceAction.Unlocked) {
            resume(thread, call);
            call.locks.add("");
        } else if (call != null && !(action instanceof TraceAction.Preempted)) {
            List<Frame> stack = action instanceof TraceAction.Failed failed
                    ? failed.finding().stack()
                    : entry.stack();
            resumeIfInLibrary(thread, call, stack);
            if (action instanceof TraceAction.Locked && isInLibrary(stack)) {
                call.locks.add(stack.get(0).function());
            }
        }
    }

    private static boolean isInLibrary(List<Frame> stack) {
        return !stack.isEmpty() && !stack.get(0).isApplication();
    }

    private void resumeIfInLibrary(String thread, OpenCall call, List<Frame> stack) {
        if (isInLibrary(stack)) {
            resume(thread, call);
        }
    }

    /** The call goes on. If others have moved meanwhile, it must have been stopped. */
    private void resume(String thread, OpenCall call) {
        if (call.overtaken) {
            if (!call.waits) {
                Stop stop = new Stop(call.move, call.locks);
                stops.add(stop);
                moves.set(call.move, moves.get(call.move).withNumber(stop.likeliestPoint(List.of())));
            }
            add(new Move(Move.Kind.RESUME, thread, 0, moves.get(call.move).text()));
            call.move = moves.size() - 1;
            call.overtaken = false;
        }
        call.waits = false;
    }

    private void begin(String thread, String text) {
        Matcher call = CALL.matcher(text);
        if (call.matches()) {
            String function = call.group(1) != null ? call.group(1) : call.group(3);
            add(new Move(
                    Move.Kind.CALL, thread, 0, function.startsWith("fi_") ? function + " " + call.group(2) : function));
            calls.put(thread, new OpenCall(moves.size() - 1));
        }
    }

    private void add(Move move) {
        moves.add(move);
        calls.values().forEach(call -> call.overtaken = true);
    }
}
