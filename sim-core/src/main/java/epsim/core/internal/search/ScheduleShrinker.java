package epsim.core.internal.search;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.internal.trace.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Makes a failing schedule simpler by greedy edits: take the harmless option, drop a stretch, or join two turns of one
 * thread. Each edit is run loosely and recorded again, so the result is always a schedule that replays exactly.
 */
public final class ScheduleShrinker {
    /** A run that kept the failure. Smaller is simpler. */
    private record Candidate(List<Schedule.Choice> choices, int faults, int forcedSwitches, List<Turn> turns) {
        static final Comparator<Candidate> SIMPLEST_FIRST = Comparator.comparingInt(Candidate::faults)
                .thenComparingInt(Candidate::forcedSwitches)
                .thenComparingInt(candidate -> candidate.turns().size())
                .thenComparingInt(candidate -> candidate.choices().size());
    }

    /** The steps in a row of one thread, or one event, with the values chosen in them. */
    private record Turn(Schedule.Choice actor, List<Schedule.Choice> choices) {}

    private final Predicate<ScheduleRecorder> keepsFailure;
    private int runsLeft;
    private Candidate best = new Candidate(List.of(), Integer.MAX_VALUE, 0, List.of());

    private ScheduleShrinker(Predicate<ScheduleRecorder> keepsFailure, int runs) {
        this.keepsFailure = keepsFailure;
        runsLeft = runs;
    }

    /** {@code keepsFailure} makes a run with the chooser. Empty if {@code start} itself does not keep the failure. */
    public static Optional<List<Schedule.Choice>> shrink(
            List<Schedule.Choice> start, Predicate<ScheduleRecorder> keepsFailure, int runs) {
        ScheduleShrinker shrinker = new ScheduleShrinker(keepsFailure, Math.max(1, runs));
        if (!shrinker.improves(start)) {
            return Optional.empty();
        }
        Candidate before;
        do {
            before = shrinker.best;
            shrinker.takeHarmlessOptions();
            shrinker.dropTurns();
            shrinker.joinTurns();
        } while (!shrinker.best.equals(before) && shrinker.runsLeft > 0);
        return Optional.of(shrinker.best.choices());
    }

    private void takeHarmlessOptions() {
        for (int i = best.choices().size() - 1; i >= 0 && runsLeft > 0; i--) {
            if (i < best.choices().size()
                    && best.choices().get(i) instanceof Schedule.Choice.Value value
                    && value.option() != 0) {
                List<Schedule.Choice> edited = new ArrayList<>(best.choices());
                edited.set(i, new Schedule.Choice.Value(value.name(), 0));
                improves(edited);
            }
        }
    }

    /** Drops ever smaller stretches of steps. What they did then happens later, or never. */
    private void dropTurns() {
        for (int length = best.turns().size(); length > 0; length /= 2) {
            for (int end = best.turns().size();
                    end > 0 && runsLeft > 0;
                    end = Math.min(end - length, best.turns().size())) {
                List<Turn> turns = new ArrayList<>(best.turns());
                for (int i = Math.max(0, end - length); i < end; i++) {
                    Turn turn = turns.get(i);
                    turns.set(
                            i,
                            new Turn(
                                    turn.actor(),
                                    turn.choices().stream()
                                            .filter(Schedule.Choice.Value.class::isInstance)
                                            .toList()));
                }
                improves(flatten(turns));
            }
            if (length <= 4 && best.turns().size() > runsLeft / 4) {
                // Joining turns pays better than dropping single ones, so leave it the rest of a tight budget.
                return;
            }
        }
    }

    private void joinTurns() {
        for (int first = 0; first < best.turns().size() && runsLeft > 0; first++) {
            while (joinWithNext(first)) {
                // The joined turn has a new successor to try.
            }
        }
    }

    private boolean joinWithNext(int first) {
        List<Turn> turns = best.turns();
        if (first >= turns.size() || !(turns.get(first).actor() instanceof Schedule.Choice.Step)) {
            return false;
        }
        for (int second = first + 1; second < turns.size(); second++) {
            if (turns.get(second).actor().equals(turns.get(first).actor())) {
                return improves(moved(turns, second, first + 1)) || improves(moved(turns, first, second - 1));
            }
        }
        return false;
    }

    private static List<Schedule.Choice> moved(List<Turn> turns, int from, int to) {
        List<Turn> edited = new ArrayList<>(turns);
        edited.add(to, edited.remove(from));
        return flatten(edited);
    }

    private static List<Schedule.Choice> flatten(List<Turn> turns) {
        List<Schedule.Choice> choices = new ArrayList<>();
        turns.forEach(turn -> choices.addAll(turn.choices()));
        return choices;
    }

    @CanIgnoreReturnValue
    private boolean improves(List<Schedule.Choice> choices) {
        if (runsLeft-- <= 0) {
            return false;
        }
        ScheduleRecorder recording = new ScheduleRecorder(new LooseFollower(choices));
        if (!keepsFailure.test(recording)) {
            return false;
        }
        Candidate candidate = new Candidate(
                recording.choices(), recording.faults(), recording.forcedSwitches(), turnsOf(recording.choices()));
        boolean simpler = Candidate.SIMPLEST_FIRST.compare(candidate, best) < 0;
        best = simpler ? candidate : best;
        return simpler;
    }

    private static List<Turn> turnsOf(List<Schedule.Choice> choices) {
        List<Turn> turns = new ArrayList<>();
        Turn turn = null;
        for (Schedule.Choice choice : choices) {
            boolean goesOn = choice instanceof Schedule.Choice.Value
                    || (choice instanceof Schedule.Choice.Step && turn != null && choice.equals(turn.actor()));
            if (turn == null || !goesOn) {
                turn = new Turn(choice, new ArrayList<>());
                turns.add(turn);
            }
            turn.choices().add(choice);
        }
        return turns;
    }
}
