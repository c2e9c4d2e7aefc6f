package epsim.jqwik;

import com.google.common.base.Suppliers;
import epsim.core.internal.Runner;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.explore.internal.shrink.SimplerChoices;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;

/** A generated application that keeps the rules of its API. It belongs to the thread of the property that drew it. */
public final class Application {
    final ApplicationSource source;
    final Generated generated;
    private final Supplier<Runner> runner;

    Application(ApplicationSource source, Generated generated) {
        this.source = source;
        this.generated = generated;
        runner = Suppliers.memoize(
                () -> source.runnerOf(source.target.applications().program(generated.application())));
    }

    /** The text of a scenario file that {@code epsim run} accepts. */
    public String scenario() {
        return ScenarioWriter.write(generated.application());
    }

    /** This application under any schedule. A failing execution shrinks in both. */
    public Arbitrary<Execution> executions() {
        return Arbitraries.fromGenerator(this::draw);
    }

    @Override
    public String toString() {
        return scenario();
    }

    Shrinkable<Execution> draw(Random random) {
        return Execution.shrinkable(new GeneratedRun(this, HuntTarget.runSeedOf(random.nextInt(Integer.MAX_VALUE))));
    }

    Runner runner() {
        return runner.get();
    }

    long size() {
        return SimplerChoices.sizeOf(generated.application());
    }

    Stream<Application> simpler() {
        return SimplerChoices.of(generated, source.target.applications()).stream()
                .flatMap(candidate -> candidate.get().stream())
                .map(other -> new Application(source, other));
    }
}
