package epsim.explore.internal.hunt;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.shrink.Place;
import epsim.explore.internal.shrink.Shrinker;
import epsim.explore.internal.shrink.Witness;
import epsim.explore.internal.sweep.Diagnosis;
import epsim.explore.internal.sweep.Workers;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.scenarios.internal.language.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Takes one failure through shrinking, and makes sure that {@code run} finds it in what is left. */
public final class Minimizer {
    /** The runs for a failure that people will read. */
    public static final long FULL_WORK = 12_000;

    private static final List<Long> SWEEPS = List.of(100L, 300L, 1_000L, 2_000L, Ground.RUN_SEEDS);

    /** The schedule gets one run for every so many that the application got. */
    private static final int SCHEDULE_SHARE = 10;

    private final Ground ground;
    private final Place place;
    private final long work;
    private final Shrinker shrinker;
    private final Supplier<List<Witness>> history;

    /** {@code start} fails at {@code place} under {@code runSeed}, which is one that a hunt would use. */
    public Minimizer(Ground ground, Place place, Generated start, long runSeed, long work) {
        this.ground = ground;
        this.place = place;
        this.work = work;
        shrinker = new Shrinker(ground.applications(), ground.options(), place, start);
        history = Suppliers.memoize(() -> shrinker.shrink(runSeed, work));
    }

    /** Ever smaller applications that fail at the place. The first call does the work. */
    @CanIgnoreReturnValue
    public List<Witness> witnesses() {
        return history.get();
    }

    /**
     * Settles on the smallest application that a sweep confirms. A carried-over schedule can keep a failure that seeds
     * no longer find, or one that needs a rule broken; the application that failed first always does.
     */
    public Minimal conclude(Workers workers) {
        int last = witnesses().size() - 1;
        for (int index :
                IntStream.of(last, last * 3 / 4, last / 2, 0).distinct().toArray()) {
            Optional<Minimal> minimal = confirm(witnesses().get(index), workers, index == 0);
            if (minimal.isPresent()) {
                return minimal.get();
            }
        }
        throw new IllegalStateException("a seed gave " + place + " and did not give it again");
    }

    long heartbeat() {
        return shrinker.heartbeat();
    }

    private Optional<Minimal> confirm(Witness witness, Workers workers, boolean isGenerated) {
        Scenario application = witness.application().toBuilder()
                .title(place.toString())
                .memory(witness.schedule().memory())
                .build();
        ScenarioTarget target = ground.target("shrinking", "", application);
        return Diagnosis.of(workers, target, place::matches, SWEEPS, isGenerated)
                .map(diagnosis -> {
                    Trace trace = workers.call(
                            "shrinking " + place,
                            target,
                            runner -> runner.shrink(witness.schedule(), place::isIn, (int) (work / SCHEDULE_SHARE))
                                    .orElseThrow());
                    Scenario scenario = application.toBuilder()
                            .seeds(OptionalLong.of(diagnosis.seeds()))
                            .build();
                    Optional<String> openBug = ground.openBugs().showing(place, trace.outcome(), diagnosis.remedy());
                    return new Minimal(place, scenario, trace, diagnosis.remedy(), openBug);
                });
    }
}
