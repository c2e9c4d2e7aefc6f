package epsim.scenarios.internal.hunt;

import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import epsim.scenarios.internal.generate.Generated;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.shrink.Place;
import epsim.scenarios.internal.shrink.Shrinker;
import epsim.scenarios.internal.shrink.Witness;
import epsim.scenarios.internal.sweep.Diagnosis;
import epsim.scenarios.internal.sweep.ScenarioTarget;
import epsim.scenarios.internal.sweep.Workers;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes one failure through shrinking, and makes sure that {@code run} finds it in what is left. */
public final class Minimizer {
    private static final List<Long> SWEEPS = List.of(100L, 300L, 1_000L, 2_000L, Ground.RUN_SEEDS);

    /** The schedule gets one run for every so many that the application got. */
    private static final int SCHEDULE_SHARE = 10;

    private final Ground ground;
    private final Lead lead;
    private volatile @Nullable Shrinker shrinker;

    public Minimizer(Ground ground, Lead lead) {
        this.ground = ground;
        this.lead = lead;
    }

    /** Ever smaller applications that fail at the lead's place. */
    public List<Witness> shrinkApplication() {
        Generated start = ground.applicationOf(lead.seed());
        Schedule schedule = ground.runnerOf(start.application()).schedule(ground.runSeedOf(lead.seed()));
        Shrinker working = new Shrinker(ground.applications(), ground.options(), lead.place(), start, schedule);
        shrinker = working;
        return working.shrink(lead.work());
    }

    /**
     * Settles on the smallest application that a sweep confirms. A carried-over schedule can keep a failure that seeds
     * no longer find, or one that needs a rule broken; the application that the hunt ran always does.
     */
    public Minimal conclude(List<Witness> history, Workers workers) {
        int last = history.size() - 1;
        for (int index :
                IntStream.of(last, last * 3 / 4, last / 2, 0).distinct().toArray()) {
            Optional<Minimal> minimal = confirm(history.get(index), workers, index == 0);
            if (minimal.isPresent()) {
                return minimal.get();
            }
        }
        throw new IllegalStateException("seed " + lead.seed() + " gave " + lead.place() + " and did not give it again");
    }

    long heartbeat() {
        Shrinker working = shrinker;
        return working == null ? 0 : working.heartbeat();
    }

    private Optional<Minimal> confirm(Witness witness, Workers workers, boolean isLastResort) {
        Place place = lead.place();
        Scenario application = witness.application().toBuilder()
                .title(place.toString())
                .memory(witness.schedule().memory())
                .build();
        ScenarioTarget target = ground.target("shrinking", "", application);
        return Diagnosis.of(workers, target, place::matches, SWEEPS, isLastResort)
                .map(diagnosis -> {
                    int runs = (int) (lead.work() / SCHEDULE_SHARE);
                    Trace trace = workers.call(
                            "shrinking " + place,
                            target,
                            runner -> runner.shrink(witness.schedule(), place::isIn, runs)
                                    .orElseGet(() -> runner.trace(diagnosis.firstSeed())));
                    Scenario scenario = application.toBuilder()
                            .seeds(OptionalLong.of(diagnosis.seeds()))
                            .build();
                    return new Minimal(lead, scenario, trace, diagnosis.remedy());
                });
    }
}
