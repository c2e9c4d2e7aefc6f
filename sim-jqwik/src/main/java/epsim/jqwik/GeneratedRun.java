package epsim.jqwik;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import epsim.core.Outcome;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.hunt.FailureFiles;
import epsim.explore.internal.hunt.FailureWriter;
import epsim.explore.internal.hunt.KnownFailures;
import epsim.explore.internal.hunt.MinimalFailure;
import epsim.explore.internal.hunt.Minimizer;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.shrink.Witness;
import epsim.scenarios.internal.language.Scenario;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A generated application under a seed. */
final class GeneratedRun implements ShrinkableRun {
    private final Application application;
    private final long seed;
    private final Supplier<Outcome> outcome;
    private final Supplier<KnownFailures.Verdict> verdict;

    private boolean inconclusiveWithFixes;

    /** The failure that is shrunk and reported: the one that ended the run, unless another turns out to be new. */
    private @Nullable Minimizer blamed;

    GeneratedRun(Application application, long seed) {
        this.application = application;
        this.seed = seed;
        outcome = Suppliers.memoize(() -> application.runner().run(seed));
        verdict = Suppliers.memoize(() -> application.source.known.judge(application.generated, seed, outcome()));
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
    public Stream<ShrinkableRun> simpler() {
        if (hasNothingToBlame()) {
            return application.simpler().map(other -> new GeneratedRun(other, seed));
        }

        MinimalFailure minimal = blamed().minimal();
        return Stream.concat(
                Stream.of(new ShrunkRun(this, Optional.of(minimal.scenario()), minimal.trace(), 0)),
                Lists.reverse(blamed().witnesses()).stream().map(this::stage));
    }

    @Override
    public boolean isCatalogued() {
        verdict.get().newFailure().ifPresent(failure -> blamed = failure);
        inconclusiveWithFixes =
                verdict.get().inconclusive() && verdict.get().newFailure().isEmpty();
        return verdict.get().passes();
    }

    @Override
    public String report() {
        if (hasNothingToBlame()) {
            return (inconclusiveWithFixes ? "With every catalogued fix on:\n" : "") + AssertionMessages.stepLimit(seed)
                    + "\n\n" + application.scenario();
        }
        MinimalFailure minimal = blamed().minimal();
        Archive archive = SystemProperties.archive();
        FailureFiles saved = new FailureWriter(blamed().target(), archive).keep(minimal);
        return AssertionMessages.failure(
                minimal.finding(),
                Optional.of(minimal.scenario()),
                minimal.trace(),
                Stream.of(
                                minimal.remedy().describe(),
                                saved.scenarioFile()
                                        .map(file -> "Scenario: " + file)
                                        .orElse(""),
                                archive.problem()
                                        .map(problem -> problem.getMessage() + " (-D" + SystemProperties.OUT + ")")
                                        .orElse("Replay: " + saved.replayCommand()))
                        .toList());
    }

    private boolean hasNothingToBlame() {
        return inconclusiveWithFixes || (blamed == null && outcome().findings().isEmpty());
    }

    private Minimizer blamed() {
        if (blamed == null) {
            Place last = Place.of(Lists.reverse(outcome().findings()).get(0));
            blamed = new Minimizer(
                    application.source.target,
                    SystemProperties.workers(),
                    last,
                    application.generated,
                    seed,
                    Minimizer.FULL_WORK);
        }
        return blamed;
    }

    private ShrinkableRun stage(Witness witness) {
        Trace trace = blamed().target()
                .runnerOf(witness.application())
                .shrink(witness.schedule(), blamed().place()::isIn, 1)
                .orElseThrow();
        return new ShrunkRun(this, Optional.of(witness.application()), trace, 1);
    }
}
