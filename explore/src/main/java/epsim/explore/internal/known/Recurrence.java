package epsim.explore.internal.known;

import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.core.internal.search.Turns;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.trial.FixTrial;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Looks for one failure again in changed programs. A fix changes what each seed does, so a few clean runs prove nothing.
 * The runs of a trial are therefore measured first: without a fix, half of them must show the failure
 * {@link FixTrial#NEEDED_FAILURES} times. One that is as frequent as before is then missed with a chance of 3^-12. A
 * failure that seeds show too seldom for that is sought in runs near the one that failed. A fix that only adds steps can
 * spoil all of those, so one that seeds show at all is also sought in many more seeds.
 */
final class Recurrence {
    private static final int MEASURED_RUNS = 200;
    private static final int FEWEST_SEEDS = 20;
    private static final int SHRINKING_RUNS = 200;

    /** So many runs near the failing one, and then so many seeds. */
    private record Length(int nearby, int seeds) {}

    private static final int FEWEST_NEARBY = 8;
    private static final Length RARE_WITH_ALL_FIXES = new Length(300, 300);
    private static final Length RARE_WITH_SOME = new Length(500, 0);
    private static final int MOST_SEEDS = 800;

    /** So many failures came in so many runs. */
    private record Frequency(int failures, int runs) {
        boolean isOften() {
            return failures == FixTrial.NEEDED_FAILURES;
        }
    }

    /** The causes that the report has anyway, and whether it is inconclusive anyway. */
    record Reported(Set<String> causeKeys, boolean stepLimit) {
        static Reported in(Tally tally) {
            return new Reported(
                    tally.failureModes().stream()
                            .map(seen -> seen.failureMode().causeKey())
                            .collect(Collectors.toSet()),
                    tally.counts().inconclusive() > 0);
        }

        boolean has(FailureMode found) {
            return causeKeys.contains(found.causeKey());
        }
    }

    private final Reported reported;
    private final Runner memory;
    private final Options options;
    private final FailureMode sought;
    private final String causeKey;
    private final long firstSeed;

    private Length withAllFixes = RARE_WITH_ALL_FIXES;
    private Length withSome = RARE_WITH_SOME;
    private Turns original;

    /** The last run that showed the failure in a changed program, and so the best guide for the next change. */
    private Turns latest;

    private Recurrence(Runner memory, Options options, Judge.Suspect suspect, Turns failing, Reported reported) {
        this.reported = reported;
        this.memory = memory;
        this.options = options.withMemory(failing.schedule().memory())
                .withSwitching(failing.schedule().switching());
        sought = suspect.failureMode();
        causeKey = sought.causeKey();
        firstSeed = suspect.seed();
        original = failing;
        latest = failing;
    }

    /** Empty if the failure is too rare even near its own run. The trial's runners borrow from {@code memory}. */
    static Optional<Recurrence> of(
            Runner memory, Program failing, Options options, Judge.Suspect suspect, Reported reported) {
        Runner runner = memory.with(failing, options);
        Recurrence trial =
                new Recurrence(memory, options, suspect, runner.turns(runner.schedule(suspect.seed())), reported);
        return Optional.of(trial).filter(unused -> trial.measure(memory.with(failing, trial.options)));
    }

    int runs() {
        return withSome.nearby() + withSome.seeds();
    }

    /** Whether the program still has this failure. */
    boolean recursIn(Program changed) {
        return search(changed, withSome, this::shows, this::shows);
    }

    /** Whether it has this failure or any other, since a fix may only move a crash, or turn it into a run that never ends. */
    boolean failsAtAll(Program changed) {
        Predicate<Outcome> fails = outcome ->
                shows(outcome) || !FailureMode.in(outcome, List.of()).stream().allMatch(reported::has);
        // A nearby run is not fair to all threads, so its length says nothing.
        return search(changed, withAllFixes, fails, reported.stepLimit() ? fails : fails.or(Outcome::hitStepLimit));
    }

    private boolean measure(Runner runner) {
        Frequency seeded = frequency(index -> runner.run(firstSeed + 1 + index));
        if (seeded.isOften()) {
            withSome = new Length(FEWEST_NEARBY, Math.max(FEWEST_SEEDS, seeded.runs()));
            withAllFixes = new Length(FEWEST_NEARBY, 2 * withSome.seeds());
            return true;
        }
        if (seeded.failures() > 0) {
            int seeds = Math.min(MOST_SEEDS, FixTrial.NEEDED_FAILURES * seeded.runs() / seeded.failures());
            withSome = new Length(RARE_WITH_SOME.nearby(), seeds);
        }
        // The fewer preemptions a run has, the likelier it is that moving some of them makes up for a fix's steps.
        original = runner.shrinkSchedule(original.schedule(), this::shows, SHRINKING_RUNS)
                .map(runner::turns)
                .orElse(original);
        latest = original;

        return frequency(index -> runner.runNear(original, index)).isOften();
    }

    private Frequency frequency(IntFunction<Outcome> run) {
        int failures = 0;
        for (int index = 0; index < MEASURED_RUNS; index++) {
            if (shows(run.apply(index)) && ++failures == FixTrial.NEEDED_FAILURES) {
                return new Frequency(failures, index + 1);
            }
        }
        return new Frequency(failures, MEASURED_RUNS);
    }

    private boolean search(Program changed, Length length, Predicate<Outcome> nearby, Predicate<Outcome> seeded) {
        Runner runner = memory.with(changed, options);
        for (int index = 0; index < length.nearby(); index++) {
            Turns guide = index % 2 == 0 ? latest : original;
            if (nearby.test(runner.runNear(guide, index))) {
                latest = index == 0 ? latest : runner.turnsNear(guide, index);
                return true;
            }
        }
        OptionalLong failing = LongStream.range(firstSeed, firstSeed + length.seeds())
                .filter(seed -> seeded.test(runner.run(seed)))
                .findFirst();
        failing.ifPresent(seed -> latest = runner.turns(runner.schedule(seed)));
        return failing.isPresent();
    }

    private boolean shows(Outcome outcome) {
        return !outcome.findings().isEmpty()
                && FailureMode.in(outcome, List.of()).stream().anyMatch(this::isSought);
    }

    /** The same damage may crash elsewhere, unless that crash is one which has been seen with all fixes on. */
    private boolean isSought(FailureMode found) {
        return found.signature().equals(sought.signature())
                || (found.causeKey().equals(causeKey)
                        && (!reported.has(found) || Place.of(sought.signature()).matches(found.signature())));
    }
}
