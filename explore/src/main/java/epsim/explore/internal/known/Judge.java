package epsim.explore.internal.known;

import epsim.core.ModelException;
import epsim.core.Options;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Fix;
import epsim.reports.internal.result.Headline;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Decides by experiment whether a failure is a known bug. It is one only if its application no longer fails with the
 * fixes on, and if some of those fixes can be named as the ones that remove it. Whatever cannot be shown is new.
 *
 * @param target says which build failed
 * @param fixes those of the bugs that count as known, oldest first
 */
public record Judge(Workers workers, ScenarioTarget target, Options options, List<Fix> fixes) {
    /** A way to fail, with an application and a seed that show it. */
    public record Suspect(FailureMode failureMode, Scenario application, long seed) {}

    /** What the experiment showed. */
    public sealed interface Ruling {
        /** These fixes remove it: it did not come in so many runs with them. */
        record Known(List<Fix> fixes, long runs) implements Ruling {}

        /** Its application still fails with all the fixes on. */
        record Stays() implements Ruling {}

        /** It could not be made to come often enough for a trial to mean anything. */
        record TooRare() implements Ruling {}

        /** The workers had to stop before the experiment was over. */
        record Undecided() implements Ruling {}
    }

    /**
     * One ruling for each suspect, which depends on no other.
     *
     * @param withFixes what the search with all the fixes on has shown. That is judged by itself, and says nothing of a suspect in another place
     */
    public List<Ruling> rule(List<Suspect> suspects, Tally withFixes) {
        if (fixes.isEmpty()) {
            return Collections.nCopies(suspects.size(), new Ruling.Stays());
        }
        Recurrence.Reported reported = Recurrence.Reported.in(withFixes);
        List<Suspect> distinct = suspects.stream().distinct().toList();
        List<Optional<Ruling>> rulings = workers.tryMap("telling known from new", distinct, Judge::describe, () -> {
            Runner runner = new Runner(target.program(), options);
            return new Workers.Task<>(suspect -> rule(runner, suspect, reported), unused -> runner.heartbeat());
        });
        return suspects.stream()
                .map(suspect -> rulings.get(distinct.indexOf(suspect)).orElseGet(Ruling.Undecided::new))
                .toList();
    }

    /** Whether the fixes remove this failure, even if its application then fails in another way. On the calling thread. */
    public boolean removes(Runner runner, Suspect suspect) {
        return Recurrence.of(runner, program(suspect, List.of()), options, suspect, Recurrence.Reported.in(new Tally()))
                .filter(trial -> !trial.recursIn(program(suspect, fixes)))
                .isPresent();
    }

    private Ruling rule(Runner runner, Suspect suspect, Recurrence.Reported reported) {
        try {
            return Recurrence.of(runner, program(suspect, List.of()), options, suspect, reported)
                    .map(trial ->
                            trial.failsAtAll(program(suspect, fixes)) ? new Ruling.Stays() : blame(suspect, trial))
                    .orElseGet(Ruling.TooRare::new);
        } catch (ModelException e) {
            throw new SimulationFault(e.getMessage() + " in " + describe(suspect), e);
        }
    }

    /** Collects fixes until they remove the failure by themselves. */
    private Ruling blame(Suspect suspect, Recurrence trial) {
        List<Fix> needed = new ArrayList<>();
        while (true) {
            List<Fix> on = new ArrayList<>(needed);
            if (!addUntilGone(suspect, trial, on)) {
                return new Ruling.Stays();
            }
            needed.add(on.get(on.size() - 1));
            if (on.equals(needed) || !trial.recursIn(program(suspect, needed))) {
                return new Ruling.Known(fixes.stream().filter(needed::contains).toList(), trial.runs());
            }
        }
    }

    /**
     * Switches the fixes on one at a time, and finds the failure again after each. A rare failure can be followed through
     * such small shifts of its schedule, where it would be lost in the shift that all the fixes make together.
     */
    private boolean addUntilGone(Suspect suspect, Recurrence trial, List<Fix> on) {
        for (Fix fix : fixes) {
            if (!on.contains(fix)) {
                on.add(fix);
                if (!trial.recursIn(program(suspect, on))) {
                    return true;
                }
            }
        }
        return false;
    }

    private Program program(Suspect suspect, List<Fix> on) {
        return Interpreter.program(suspect.application(), target.provider(), target.buildWith(on));
    }

    private static String describe(Suspect suspect) {
        return "a trial of fixes for " + Headline.of(suspect.failureMode().signature());
    }
}
