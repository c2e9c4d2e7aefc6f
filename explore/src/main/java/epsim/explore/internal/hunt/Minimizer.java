package epsim.explore.internal.hunt;

import com.google.common.base.Suppliers;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.shrink.Shrinker;
import epsim.explore.internal.shrink.Witness;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.scenarios.internal.language.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Takes one failure through shrinking, and makes sure that {@code run} finds it in what is left. */
public final class Minimizer {
    /** The runs for a failure that people will read. */
    public static final long FULL_WORK = 12_000;

    private static final List<Long> SWEEPS = List.of(100L, 300L, 1_000L, 2_000L, HuntTarget.RUN_SEEDS);

    /** The schedule gets one run for every so many that the application got. */
    private static final int SCHEDULE_SHARE = 10;

    private final HuntTarget target;
    private final Workers workers;
    private final Place place;
    private final long work;
    private final Shrinker shrinker;
    private final Supplier<List<Witness>> history;
    private final Supplier<MinimalFailure> minimal = Suppliers.memoize(this::smallestConfirmed);

    /** {@code start} fails at {@code place} under {@code runSeed}, which is one that a hunt would use. */
    public Minimizer(HuntTarget target, Workers workers, Place place, Generated start, long runSeed, long work) {
        this.target = target;
        this.workers = workers;
        this.place = place;
        this.work = work;
        shrinker = new Shrinker(target.applications(), target.options(), place, start);
        history = Suppliers.memoize(() -> shrinker.shrink(runSeed, work));
    }

    public HuntTarget target() {
        return target;
    }

    public Place place() {
        return place;
    }

    /** Ever smaller applications that fail at the place. The first call does the work. */
    public List<Witness> witnesses() {
        return history.get();
    }

    /**
     * The smallest application in which a sweep finds the failure again. The schedule that shrinking carries along can
     * keep a failure that no seed finds, or one that needs a rule broken. The first call does the work.
     *
     * @throws CancellationException if the workers must stop before it is found
     */
    public MinimalFailure minimal() {
        return minimal.get();
    }

    private MinimalFailure smallestConfirmed() {
        int last = witnesses().size() - 1;
        for (int index :
                IntStream.of(last, last * 3 / 4, last / 2, 0).distinct().toArray()) {
            Optional<MinimalFailure> confirmed = confirm(witnesses().get(index), index == 0);
            if (confirmed.isPresent()) {
                return confirmed.get();
            }
        }
        throw new IllegalStateException("a seed gave " + place + " and did not give it again");
    }

    long heartbeat() {
        return shrinker.heartbeat();
    }

    private Optional<MinimalFailure> confirm(Witness witness, boolean isGenerated) {
        Scenario application = witness.application().toBuilder()
                .title(place.toString())
                .memory(witness.schedule().memory())
                .build();
        ScenarioTarget candidate = target.asScenario("shrinking", "", application);
        // The trials of fixes come last, since a scenario is of use without them.
        Trace trace = workers.callOrCancel(
                "shrinking " + place,
                candidate,
                runner -> runner.shrink(witness.schedule(), place::isIn, (int) (work / SCHEDULE_SHARE))
                        .orElseThrow());
        return Reproduction.of(workers, candidate, place::matches, SWEEPS, isGenerated)
                .map(reproduction -> new MinimalFailure(
                        place,
                        application.toBuilder()
                                .seeds(OptionalLong.of(reproduction.seeds()))
                                .build(),
                        trace,
                        reproduction.remedy()));
    }
}
