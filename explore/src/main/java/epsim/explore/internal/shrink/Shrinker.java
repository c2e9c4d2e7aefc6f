package epsim.explore.internal.shrink;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Finding;
import epsim.core.ModelException;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Schedule;
import epsim.explore.internal.generate.Applications;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.identity.Place;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Shrinks one failure. A smaller application is tried under the schedule that failed last, and then under fresh seeds.
 * Most edits that keep a failure show it at once, so rounds with few seeds come first.
 */
public final class Shrinker {
    private static final List<Integer> SEEDS_PER_ROUND = List.of(4, 24, 120, 600);

    /** What it costs, in runs, to check a new application and to measure how long its runs are. */
    private static final int RUNS_TO_PREPARE = 4;

    /** A long run counts as one more for each so many steps. */
    private static final int STEPS_PER_RUN = 1000;

    /** What an application can bring on itself without misuse, by waiting in vain or expecting a wrong result. */
    private static final Set<Finding.Kind> MAY_BE_SELF_INFLICTED =
            EnumSet.of(Finding.Kind.HANG, Finding.Kind.ASSERTION);

    private final Applications applications;
    private final Options options;
    private final Place place;
    private final Reductions reductions;
    private final List<Witness> history = new ArrayList<>();

    /** How many seeds each application has passed, so that a later round goes on from there. */
    private final Map<Scenario, Integer> passedSeeds = new HashMap<>();

    private Generated generated;
    private long runsLeft;
    private volatile Runner runner;

    public Shrinker(Applications applications, Options options, Place place, Generated start) {
        this.applications = applications;
        this.options = options;
        this.place = place;
        reductions = new Reductions(applications.blank().provider());
        generated = start;

        runner = new Runner(applications.program(start.application()), this.options);
    }

    /** Ever smaller witnesses, from the failing run of {@code seed} on. It makes about {@code runs} runs at most. */
    public List<Witness> shrink(long seed, long runs) {
        history.add(new Witness(generated.application(), runner.schedule(seed)));
        runsLeft = runs;
        for (int seeds : SEEDS_PER_ROUND) {
            switchLessOften(seeds);
            boolean shrank = true;
            while (shrank && runsLeft > 0) {
                shrank = MAY_BE_SELF_INFLICTED.contains(place.kind())
                        ? pass(() -> SimplerChoices.of(generated, applications), other -> tryGenerated(other, seeds))
                        : pass(() -> reductions.of(best().application()), other -> tryReduced(other, seeds));
            }
        }
        return List.copyOf(history);
    }

    /** Changes for as long as the shrinker is alive. Another thread reads it. */
    public long heartbeat() {
        return runner.heartbeat();
    }

    private Witness best() {
        return history.get(history.size() - 1);
    }

    /** After a success it goes on at the same position, since the edits before it have just failed. */
    private <T> boolean pass(Supplier<List<Supplier<T>>> candidates, Predicate<T> accepts) {
        int before = history.size();
        List<Supplier<T>> current = candidates.get();
        int position = 0;
        while (position < current.size() && runsLeft > 0) {
            if (accepts.test(current.get(position).get())) {
                current = candidates.get();
            } else {
                position++;
            }
        }
        return history.size() > before;
    }

    /** Runs that switch at every access are slow and hard to read, and few failures need them. */
    private void switchLessOften(int seeds) {
        if (options.switching() == Options.Switching.ANY
                && best().schedule().switching() == Options.Switching.ACCESSES) {
            attempt(best().application(), Options.Switching.LOCKS, 0, 4 * seeds);
        }
    }

    private boolean tryGenerated(Optional<Generated> other, int seeds) {
        boolean accepted =
                other.filter(it -> tryApplication(it.application(), seeds)).isPresent();
        generated = accepted ? other.orElseThrow() : generated;
        return accepted;
    }

    private boolean tryReduced(Scenario other, int seeds) {
        return !other.equals(best().application())
                && applications.generator().keepsUnwatchedRules(other)
                && tryApplication(other, seeds);
    }

    private boolean tryApplication(Scenario other, int seeds) {
        int passed = passedSeeds.getOrDefault(other, 0);
        if (passed >= seeds) {
            return false;
        }
        passedSeeds.put(other, seeds);
        return attempt(other, best().schedule().switching(), passed, seeds);
    }

    @CanIgnoreReturnValue
    private boolean attempt(Scenario other, Options.Switching switching, int passed, int seeds) {
        Options likeBest = options.withMemory(best().schedule().memory()).withSwitching(switching);
        try {
            runner = runner.with(applications.program(other), likeBest);
            runsLeft -= RUNS_TO_PREPARE;
            Optional<Schedule> failing = failingSchedule(other, switching, passed, seeds);
            failing.ifPresent(schedule -> history.add(new Witness(other, schedule)));
            return failing.isPresent();
        } catch (ScenarioException | ModelException invalid) {
            giveUpOn(other);
            return false;
        }
    }

    private Optional<Schedule> failingSchedule(Scenario other, Options.Switching switching, int passed, int seeds) {
        Schedule known = best().schedule();
        if (known.switching() == switching) {
            runsLeft--;
            Optional<Schedule> carried = runner.shrinkSchedule(known, place::isIn, 1);
            if (carried.isPresent()) {
                return carried;
            }
        }
        for (int seed = passed + 1; seed <= seeds && runsLeft > 0; seed++) {
            Outcome outcome = runner.run(seed);
            runsLeft -= 1 + outcome.steps() / STEPS_PER_RUN;
            if (place.isIn(outcome)) {
                return Optional.of(runner.schedule(seed));
            }
            if (outcome.hitStepLimit() || has(outcome, Finding.Kind.MISUSE)) {
                giveUpOn(other);
                break;
            }
        }
        return Optional.empty();
    }

    private void giveUpOn(Scenario other) {
        passedSeeds.put(other, Integer.MAX_VALUE);
    }

    private static boolean has(Outcome outcome, Finding.Kind kind) {
        return outcome.findings().stream().anyMatch(finding -> finding.kind() == kind);
    }
}
