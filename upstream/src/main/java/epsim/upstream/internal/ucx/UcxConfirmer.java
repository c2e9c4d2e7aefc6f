package epsim.upstream.internal.ucx;

import com.google.common.base.Stopwatch;
import epsim.core.Finding;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.CountedFinding;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.upstream.internal.confirm.Confirmation;
import epsim.upstream.internal.confirm.Confirmation.Checked;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.confirm.ModelRuns;
import epsim.upstream.internal.confirm.NoVerdictException;
import epsim.upstream.internal.confirm.Sameness;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.RealRun;
import epsim.upstream.internal.library.Watch;
import epsim.upstream.internal.library.Workshop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Holds a scenario's runs in the model against the real UCX. A worker does nothing between its calls, so there are few
 * orders, and the program tries them by seed and follows no run of the model.
 */
public final class UcxConfirmer {
    /** Runs for each cause, without and with Valgrind. */
    private static final int PLAIN_RUNS = 60;

    private static final int CHECKED_RUNS = 8;
    /** The same, of a scenario in which the model does not fail. */
    private static final int PLAIN_SAMPLES = 24;

    private static final int CHECKED_SAMPLES = 1;

    private final ScenarioTarget target;
    private final Library library;
    private final Workers workers;
    private final Optional<Duration> time;
    private final Consumer<RealRun> observer;
    private final UcxExport export;
    private final UcxProgram program;
    private final UcxSameness sameness;
    private final List<RealRun> runs = new ArrayList<>();
    private final Stopwatch whole = Stopwatch.createStarted();
    private final Stopwatch onLibrary = Stopwatch.createUnstarted();

    /** Builds the program. The arguments are those of {@link epsim.upstream.internal.confirm.Confirmer}. */
    public UcxConfirmer(
            ScenarioTarget asked,
            Library library,
            Workshop workshop,
            Workers workers,
            Optional<Duration> time,
            Consumer<RealRun> observer) {
        this.library = library;
        this.workers = workers;
        this.time = time;
        this.observer = observer;
        export = new UcxExport(asked);
        target = asked.with(withOneLane(asked.recipe().overrides()));
        program = new UcxProgram(export, library, workshop);
        sameness = new UcxSameness(library.functions());
    }

    /** Loopback is one device. */
    private static Overrides withOneLane(Overrides chosen) {
        Map<String, String> settings = new LinkedHashMap<>(chosen.settings());
        settings.put("lanes", "1");
        return new Overrides(
                chosen.provider(),
                chosen.version(),
                chosen.withFixes(),
                chosen.withoutFixes(),
                settings,
                chosen.memory(),
                chosen.options(),
                chosen.faults());
    }

    public Confirmation confirm() {
        ModelRuns model = new ModelRuns(target, workers, library);
        SweepCounts sweep = model.sweep();
        boolean modelFails = !sweep.tally().failureModes().isEmpty();
        if (!modelFails
                && (sweep.tally().firstInconclusive().isPresent()
                        || sweep.search().wasCutShort())) {
            throw new NoVerdictException("some of the model's runs were cut short. See 'epsim run' of the scenario.");
        }
        List<List<CountedFinding>> causes = modelFails ? model.causes(model.extended(sweep)) : List.of();
        onLibrary.start();
        if (modelFails) {
            causes.forEach(this::seek);
        } else {
            sample();
        }
        List<List<Checked>> checked = causes.stream().map(this::checked).toList();
        return new Confirmation(
                target.subject(),
                library,
                checked,
                differences(causes),
                runs.size(),
                export.limits(),
                export.program(),
                whole.elapsed());
    }

    private void seek(List<CountedFinding> cause) {
        List<Watch> watches = cause.stream()
                .map(CountedFinding::finding)
                .filter(Sameness::isObservable)
                .map(UcxConfirmer::watchFor)
                .distinct()
                .toList();
        for (Watch watch : watches) {
            int budget = time.isPresent() ? Integer.MAX_VALUE : watch == Watch.PLAIN ? PLAIN_RUNS : CHECKED_RUNS;
            runWhile(watch, budget, () -> !isSeen(cause));
        }
    }

    private void sample() {
        BooleanSupplier allPass =
                () -> runs.stream().allMatch(run -> run.failures().isEmpty());
        runWhile(Watch.MEMORY, CHECKED_SAMPLES, allPass);
        runWhile(Watch.PLAIN, time.isPresent() ? Integer.MAX_VALUE : PLAIN_SAMPLES, allPass);
        if (allPass.getAsBoolean()
                && (workers.interrupted().getAsBoolean() || runs.stream().anyMatch(RealRun::wasCutShort))) {
            throw new NoVerdictException("a run on the library was cut short. --logs DIR keeps what each printed.");
        }
    }

    /** Goes on from the first seed that has not been run under this watch. */
    private void runWhile(Watch watch, int budget, BooleanSupplier wanted) {
        int made = (int) runs.stream().filter(run -> run.watch() == watch).count();
        for (; made < budget && wanted.getAsBoolean() && hasTime(); made++) {
            RealRun run = program.run(made + 1, watch);
            runs.add(run);
            observer.accept(run);
        }
    }

    private boolean hasTime() {
        return !workers.interrupted().getAsBoolean()
                && (runs.isEmpty()
                        || time.map(limit -> onLibrary.elapsed().compareTo(limit) < 0)
                                .orElse(true));
    }

    private static Watch watchFor(Finding finding) {
        return switch (finding.kind()) {
            case HANG, SPIN, ASSERTION, LEAK -> Watch.PLAIN;
            default -> Watch.MEMORY;
        };
    }

    private boolean isSeen(List<CountedFinding> cause) {
        return cause.stream().anyMatch(counted -> sightingOf(counted).isPresent());
    }

    private List<Checked> checked(List<CountedFinding> cause) {
        boolean sought = !isSeen(cause);
        return cause.stream()
                .map(counted -> new Checked(counted, sightingOf(counted), sought))
                .toList();
    }

    private Optional<Sighting> sightingOf(CountedFinding counted) {
        return sightings()
                .filter(sighting -> sameness.holds(counted.finding(), sighting.failure()))
                .findFirst();
    }

    /** One for each kind of failure in each call. */
    private List<Sighting> differences(List<List<CountedFinding>> causes) {
        Map<String, Sighting> byPlace = new LinkedHashMap<>();
        sightings()
                .filter(sighting -> causes.stream()
                        .flatMap(List::stream)
                        .noneMatch(counted -> sameness.holds(counted.finding(), sighting.failure())))
                .forEach(sighting -> byPlace.putIfAbsent(
                        sighting.failure().kind() + sighting.failure().calls().lastFunction(), sighting));
        return List.copyOf(byPlace.values());
    }

    private Stream<Sighting> sightings() {
        return runs.stream().flatMap(run -> run.failures().stream().map(failure -> new Sighting(failure, run)));
    }
}
