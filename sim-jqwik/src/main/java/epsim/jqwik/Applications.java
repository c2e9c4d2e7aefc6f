package epsim.jqwik;

import com.google.common.collect.ImmutableList;
import epsim.core.Options;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/**
 * The legal applications of a provider, as {@code epsim hunt} generates them.
 *
 * <pre>
 * &#64;Provide
 * Arbitrary&lt;Execution&gt; efa() {
 *     return Applications.of("efa").withVersion("2.4.0").executions();
 * }
 * </pre>
 *
 * <p>Instances are immutable; each {@code with} method returns a changed copy.
 */
public final class Applications {
    private final String provider;
    private final Overrides chosen;

    private Applications(String provider, Overrides chosen) {
        this.provider = provider;
        this.chosen = chosen;
    }

    /** Those of a bundled provider, or of one on the class path, at its latest release. */
    public static Applications of(String provider) {
        return new Applications(provider, Overrides.NONE);
    }

    /** On a release, a catalogued commit, {@code latest} or {@code main}. */
    public Applications withVersion(String version) {
        return new Applications(provider, chosen.withVersion(version));
    }

    /** With a fix switched on, by its id or upstream commit. */
    public Applications withFix(String fix) {
        return new Applications(provider, chosen.withFixes(plus(chosen.withFixes(), fix), chosen.withoutFixes()));
    }

    /** With a fix switched off. */
    public Applications withoutFix(String fix) {
        return new Applications(provider, chosen.withFixes(chosen.withFixes(), plus(chosen.withoutFixes(), fix)));
    }

    /** With runs made in this way. */
    public Applications withOptions(Options options) {
        return new Applications(
                provider,
                new Overrides(
                        chosen.provider(),
                        chosen.version(),
                        chosen.withFixes(),
                        chosen.withoutFixes(),
                        chosen.settings(),
                        Optional.of(options.memory()),
                        options));
    }

    /** Applications, which shrink to smaller ones that are just as legal. */
    public Arbitrary<Application> any() {
        ApplicationSource source = source();
        return Arbitraries.fromGenerator(
                random -> new Shrinking<>(source.generate(random.nextLong()), Application::size, Application::simpler));
    }

    /**
     * Applications, each under some schedules in turn. The two shrink together: a failing execution becomes the
     * smallest application and the simplest schedule that fail in the same way.
     */
    public Arbitrary<Execution> executions() {
        ApplicationSource source = source();
        return Arbitraries.fromGeneratorWithSize(size -> new RandomGenerator<>() {
            private @Nullable Application current;
            private int runs;

            @Override
            public Shrinkable<Execution> next(Random random) {
                if (current == null || runs++ % HuntTarget.SEEDS_PER_APPLICATION == 0) {
                    current = source.generate(random.nextLong());
                }
                return current.draw(random);
            }
        });
    }

    private ApplicationSource source() {
        return new ApplicationSource(new HuntTarget(provider, chosen, Providers.load()));
    }

    private static List<String> plus(List<String> fixes, String fix) {
        return ImmutableList.<String>builder().addAll(fixes).add(fix).build();
    }
}
