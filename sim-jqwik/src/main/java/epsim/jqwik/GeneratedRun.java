package epsim.jqwik;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.hunt.Bag;
import epsim.explore.internal.hunt.Catch;
import epsim.explore.internal.hunt.Ground;
import epsim.explore.internal.hunt.Minimal;
import epsim.explore.internal.hunt.Minimizer;
import epsim.explore.internal.shrink.Place;
import epsim.explore.internal.shrink.Witness;
import epsim.explore.internal.sweep.Trials;
import epsim.scenarios.internal.language.Scenario;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A generated application under a seed. */
final class GeneratedRun implements Run {

    /** Fewer than clear a fix, since every hang and wrong result gets this trial and not just the first. */
    private static final int SIGHTINGS_TO_UNMASK = 4;

    private final Application application;
    private final Ground ground;
    private final long seed;
    private final Supplier<Outcome> outcome;
    private final Map<Place, Shrunk> shrunk = new HashMap<>();

    /** The finding that shrinking keeps: the one that ended the run, until another turns out to be unknown. */
    private @Nullable Place blamed;

    /** A run with every fix on that fails alike, which shows that this failure only looks like a known bug. */
    private @Nullable GeneratedRun unmasked;

    private record Shrunk(List<Witness> witnesses, Minimal minimal) {}

    GeneratedRun(Application application, long seed) {
        this.application = application;
        this.seed = seed;
        ground = application.subject.ground;
        outcome = Suppliers.memoize(() -> application.runner().run(seed));
    }

    @Override
    public Outcome outcome() {
        return outcome.get();
    }

    @Override
    public Trace trace() {
        return application.runner().trace(seed);
    }

    @Override
    public Optional<Scenario> scenario() {
        return Optional.of(application.generated.application());
    }

    @Override
    public long size() {
        return application.size();
    }

    /** The stages on the way come after the minimal form, for a property that asks more than kind and function. */
    @Override
    public Stream<Run> simpler() {
        if (unmasked != null) {
            return unmasked.simpler();
        }
        if (outcome().findings().isEmpty()) {
            return application.simpler().map(other -> new GeneratedRun(other, seed));
        }
        Shrunk result = shrunk(blamed());
        Minimal minimal = result.minimal();
        return Stream.concat(
                Stream.of(new ShrunkRun(this, Optional.of(minimal.scenario()), minimal.trace(), 0)),
                Lists.reverse(result.witnesses()).stream().map(this::stage));
    }

    @Override
    public boolean isCatalogued() {
        for (Finding finding : Lists.reverse(outcome().findings())) {
            Place place = Place.of(finding);
            if (!application.subject.isCatalogued(place, outcome(), () -> isExplained(place))) {
                blamed = place;
                return false;
            }
            unmasked = place.isVague() ? unknownWithAllFixes(place).orElse(null) : null;
            if (unmasked != null) {
                unmasked.blamed = place;
                return false;
            }
        }
        return true;
    }

    /** The trial is far cheaper than shrinking, which is left for rare failures and those that have no fix. */
    private boolean isExplained(Place place) {
        return FixTrial.of(application, seed, place, Trials.NEEDED_SIGHTINGS).removesAll()
                || shrunk(place).minimal().isCatalogued()
                || FixTrial.removesRare(ground, shrunk(place).minimal(), Trials.NEEDED_SIGHTINGS);
    }

    private Optional<GeneratedRun> unknownWithAllFixes(Place place) {
        return FixTrial.of(application, seed, place, SIGHTINGS_TO_UNMASK).unclean().stream()
                .filter(run -> place.isIn(run.outcome()))
                .filter(run ->
                        run.ground.openBugs().showing(place, run.outcome()).isEmpty())
                .findFirst();
    }

    @Override
    public String report() {
        if (unmasked != null) {
            return unmasked.report();
        }
        if (outcome().findings().isEmpty()) {
            return Reports.stepLimit(seed) + "\n\n" + application.scenario();
        }
        Minimal minimal = shrunk(blamed()).minimal();
        Bag bag = new Bag(ground, Settings.folder(), Settings.archive());
        Catch saved = bag.keep(minimal);
        return Reports.failure(
                minimal.finding(),
                Optional.of(minimal.scenario()),
                minimal.trace(),
                Stream.of(
                                minimal.remedy().describe(),
                                minimal.openBug()
                                        .map(name -> "It is like the open " + name + ".")
                                        .orElse(""),
                                saved.scenarioFile()
                                        .map(file -> "Scenario: " + file)
                                        .orElse(""),
                                bag.problem()
                                        .map(problem -> problem.getMessage() + " (-D" + Settings.OUT + ")")
                                        .orElse("Replay: " + saved.replayCommand()))
                        .toList());
    }

    private Place blamed() {
        List<Finding> findings = outcome().findings();
        return blamed == null ? Place.of(findings.get(findings.size() - 1)) : blamed;
    }

    private Shrunk shrunk(Place place) {
        return shrunk.computeIfAbsent(place, unused -> {
            Minimizer minimizer = new Minimizer(ground, place, application.generated, seed, Minimizer.FULL_WORK);
            return new Shrunk(minimizer.witnesses(), minimizer.conclude(Settings.workers()));
        });
    }

    private Run stage(Witness witness) {
        Trace trace = ground.runnerOf(witness.application())
                .shrink(witness.schedule(), blamed()::isIn, 1)
                .orElseThrow();
        return new ShrunkRun(this, Optional.of(witness.application()), trace, 1);
    }
}
