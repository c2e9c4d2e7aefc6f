package epsim.explore.internal.hunt;

import epsim.core.ModelException;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.hunt.HuntResult.Failure;
import epsim.explore.internal.sweep.FaultInSweep;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.language.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Shrinks a hunt's failures side by side, as many as the work and the time allow, and saves the rest as they were found. */
final class HuntShrinking {
    static final int MOST_SHRUNK = 20;

    private final Hunt hunt;
    private final HuntTarget target;
    private final Workers workers;
    private final Map<UnshrunkFailure, Minimizer> atWork = new ConcurrentHashMap<>();
    private final Map<UnshrunkFailure, RuntimeException> faults = new ConcurrentHashMap<>();

    HuntShrinking(Hunt hunt) {
        this.hunt = hunt;
        target = hunt.target();
        workers = hunt.workers();
    }

    /** In the order of {@code failures}. It leaves out those that there was not even time to save. */
    List<Failure> shrinkAndSave(List<UnshrunkFailure> failures, long firstSeed) {
        List<UnshrunkFailure> urgentFirst = failures.stream()
                .sorted(Comparator.comparing(UnshrunkFailure::isLikeAnEarlier))
                .toList();
        Map<UnshrunkFailure, MinimalFailure> shrunk =
                shrink(urgentFirst.subList(0, Math.min(MOST_SHRUNK, urgentFirst.size())));
        List<UnshrunkFailure> shrunkFirst = urgentFirst.stream()
                .sorted(Comparator.comparing(failure -> !shrunk.containsKey(failure)))
                .toList();
        Workers.Task<UnshrunkFailure, FailureFiles> save = Workers.Task.unwatched(failure ->
                shrunk.containsKey(failure) ? hunt.writer().keep(shrunk.get(failure)) : keepAsFound(failure));
        List<Optional<FailureFiles>> files =
                workers.withGrace().tryMap("saving", shrunkFirst, each -> "saving " + each.place(), () -> save);

        List<Failure> saved = new ArrayList<>();
        for (UnshrunkFailure failure : failures) {
            Optional.ofNullable(faults.get(failure)).ifPresent(hunt.faults());
            files.get(shrunkFirst.indexOf(failure))
                    .ifPresent(own -> saved.add(new Failure(
                            own,
                            failure.count(),
                            failure.seed(),
                            hunt.guidance().runsToFirst(target, failure.place()).orElse(failure.seed() - firstSeed + 1),
                            Optional.of(hunt.commandFor(failure.seed()))
                                    .filter(unused -> !shrunk.containsKey(failure)))));
        }
        return saved;
    }

    private Map<UnshrunkFailure, MinimalFailure> shrink(List<UnshrunkFailure> failures) {
        Workers shrinkers = workers.until(workers.deadline().withoutOverrun());
        // Two at least, so that the last failure does not leave all other cores idle.
        Workers helpers =
                shrinkers.quiet(Math.min(workers.jobs(), Math.max(2, workers.jobs() / Math.max(1, failures.size()))));
        Workers.Task<UnshrunkFailure, Optional<MinimalFailure>> task =
                new Workers.Task<>(failure -> minimize(failure, helpers), this::heartbeat);
        List<Optional<Optional<MinimalFailure>>> results =
                shrinkers.tryMap("shrinking", failures, each -> "shrinking " + each.place(), () -> task);
        Map<UnshrunkFailure, MinimalFailure> shrunk = new HashMap<>();
        IntStream.range(0, failures.size())
                .forEach(index -> results.get(index)
                        .flatMap(result -> result)
                        .ifPresent(minimal -> shrunk.put(failures.get(index), minimal)));
        return shrunk;
    }

    /** Empty if the model throws. */
    private Optional<MinimalFailure> minimize(UnshrunkFailure failure, Workers helpers) {
        long seed = failure.seed();
        Minimizer minimizer = new Minimizer(
                target,
                helpers,
                failure.place(),
                target.applicationOf(seed),
                HuntTarget.runSeedOf(seed),
                failure.work());
        try {
            atWork.put(failure, minimizer);
            var unused = minimizer.witnesses();
            atWork.remove(failure);
            return Optional.of(minimizer.minimal());
        } catch (ModelException | FaultInSweep e) {
            faults.put(
                    failure,
                    new SimulationFault(
                            e.getMessage() + ", while shrinking the failure of the hunt's seed " + seed, e));
            return Optional.empty();
        }
    }

    /** Once the application is shrunk, the helpers make the runs, and they have a watchdog of their own. */
    private long heartbeat(UnshrunkFailure failure) {
        Minimizer minimizer = atWork.get(failure);
        return minimizer != null ? minimizer.heartbeat() : System.nanoTime();
    }

    private FailureFiles keepAsFound(UnshrunkFailure failure) {
        long runSeed = HuntTarget.runSeedOf(failure.seed());
        Scenario application = target.applicationOf(failure.seed()).application().toBuilder()
                .seeds(OptionalLong.of(runSeed))
                .build();
        Trace trace = target.runnerOf(application).trace(runSeed);
        return hunt.writer().keep(new MinimalFailure(failure.place(), application, trace, new Remedy.NotTried()));
    }
}
