package epsim.core.internal.search;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.internal.trace.Schedule.Choice;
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
    private record Candidate(List<Choice> choices, int faults, int forcedSwitches, List<Turn> turns) {
        static final Comparator<Candidate> SIMPLEST_FIRST = Comparator.comparingInt(Candidate::faults)
                .thenComparingInt(Candidate::forcedSwitches)
                .thenComparingInt(candidate -> candidate.turns().size())
                .thenComparingInt(candidate -> candidate.choices().size());
    }

    /** The steps in a row of one thread, or one event, with the values chosen in them. */
    private record Turn(Choice actor, List<Choice> choices) {
        Turn valuesOnly() {
            return new Turn(
                    actor,
                    choices.stream().filter(Choice.Value.class::isInstance).toList());
        }
    }

    private final Predicate<ScheduleRecorder> keepsFailure;
    private int runsLeft;
    private Candidate best = new Candidate(List.of(), Integer.MAX_VALUE, 0, List.of());

    private ScheduleShrinker(Predicate<ScheduleRecorder> keepsFailure, int runs) {
        this.keepsFailure = keepsFailure;
        runsLeft = runs;
    }

    /** {@code keepsFailure} makes a run with the chooser. Empty if {@code start} itself does not keep the failure. */
    public static Optional<List<Choice>> shrink(
            List<Choice> start, Predicate<ScheduleRecorder> keepsFailure, int runs) {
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
                    && best.choices().get(i) instanceof Choice.Value value
                    && value.option() != 0) {
                List<Choice> edited = new ArrayList<>(best.choices());
                edited.set(i, new Choice.Value(value.name(), 0));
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
                    turns.set(i, turns.get(i).valuesOnly());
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
        if (first >= turns.size() || !(turns.get(first).actor() instanceof Choice.Step)) {
            return false;
        }
        for (int second = first + 1; second < turns.size(); second++) {
            if (turns.get(second).actor().equals(turns.get(first).actor())) {
                return improves(moved(turns, second, first + 1)) || improves(moved(turns, first, second - 1));
            }
        }
        return false;
    }

    private static List<Choice> moved(List<Turn> turns, int from, int to) {
        List<Turn> edited = new ArrayList<>(turns);
        edited.add(to, edited.remove(from));
        return flatten(edited);
    }

    private static List<Choice> flatten(List<Turn> turns) {
        return turns.stream().flatMap(turn -> turn.choices().stream()).toList();
    }

    @CanIgnoreReturnValue
    private boolean improves(List<Choice> choices) {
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

    private static List<Turn> turnsOf(List<Choice> choices) {
        List<Turn> turns = new ArrayList<>();
        Turn turn = null;
        for (Choice choice : choices) {
            boolean goesOn = choice instanceof Choice.Value
                    || (choice instanceof Choice.Step && turn != null && choice.equals(turn.actor()));
            if (turn == null || !goesOn) {
                turn = new Turn(choice, new ArrayList<>());
                turns.add(turn);
            }
            turn.choices().add(choice);
        }
        return turns;
    }
}
