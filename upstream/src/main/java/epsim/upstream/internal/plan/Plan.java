package epsim.upstream.internal.plan;

import epsim.core.internal.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The order of one run of the model: calls, thread switches, choices, device events and faults. */
public final class Plan {
    private static final Pattern POINT =
            Pattern.compile("^steering: line (\\d+) point (\\d+) (\\w*)\\S*: (.*)$", Pattern.MULTILINE);
    private static final int FARTHEST = 40;

    private final List<Move> moves;
    private final List<Stop> stops;

    Plan(List<Move> moves, List<Stop> stops) {
        this.moves = List.copyOf(moves);
        this.stops = List.copyOf(stops);
    }

    /** {@code armed} are the fault points that the plan must arm, since no step of the program does. */
    public static Plan of(Trace trace, Set<String> armed) {
        return new PlanWriter(armed).write(trace);
    }

    public String text() {
        return moves.stream().map(Move::line).collect(Collectors.joining());
    }

    /** How often a thread loses the processor inside a call. Fewer are easier to match on the library. */
    public int stops() {
        return stops.size();
    }

    /** The last call of that thread, polls apart, as the scheduler spells it. */
    public Optional<String> lastCallOf(String thread) {
        return moves.stream()
                .filter(move -> move.kind() == Move.Kind.CALL && move.thread().equals(thread) && !move.isPoll())
                .map(Move::text)
                .reduce((earlier, later) -> later);
    }

    /** This plan with each stop at the likeliest of the switch points that a run of it has logged. */
    public Plan fittedTo(String log) {
        Plan plan = this;
        for (Stop stop : stops) {
            plan = plan.stoppingAt(stop, stop.likeliestPoint(pointsOf(stop, log)));
        }
        return plan;
    }

    /** The plans that differ from this in one stop, nearest first. */
    public List<Plan> nearby(String log) {
        record Shift(Stop stop, int point, int distance) {}
        return stops.stream()
                .flatMap(stop -> IntStream.rangeClosed(1, pointsOf(stop, log).size())
                        .mapToObj(point -> new Shift(
                                stop,
                                point,
                                Math.abs(point - moves.get(stop.move()).number()))))
                .filter(shift -> shift.distance() > 0 && shift.distance() <= FARTHEST)
                .sorted(Comparator.comparingInt(Shift::distance))
                .map(shift -> stoppingAt(shift.stop(), shift.point()))
                .toList();
    }

    private Plan stoppingAt(Stop stop, int point) {
        List<Move> changed = new ArrayList<>(moves);
        changed.set(stop.move(), moves.get(stop.move()).withNumber(point));
        return new Plan(changed, stops);
    }

    /** The log names each point by the line of the call that it is in. */
    private List<String> pointsOf(Stop stop, String log) {
        int call = stop.move();
        String thread = moves.get(call).thread();
        while (moves.get(call).kind() != Move.Kind.CALL
                || !moves.get(call).thread().equals(thread)) {
            call--;
        }
        String line = Integer.toString(call + 1);
        return POINT.matcher(log)
                .results()
                .filter(point -> point.group(1).equals(line))
                .map(point -> point.group(4).equals("lock") ? point.group(3) : "")
                .toList();
    }
}
