package epsim.jqwik;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import epsim.core.Finding;
import epsim.core.Sim;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.recipe.Overrides;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;

/** An unexpected result is a known bug only if that bug's fix removes it. */
class LookAlikeTest extends SavesInTarget {
    private static final Providers BUNDLED = Providers.load();
    private static final Provider RXM = BUNDLED.named("rxm");

    /** Its busy domain looks just like {@code rxm-rendezvous-keeps-domain}, and that bug's fix does not help. */
    private static final class Incurable implements Provider {
        @Override
        public String name() {
            return RXM.name();
        }

        @Override
        public String description() {
            return RXM.description();
        }

        @Override
        public Optional<URL> catalogue() {
            return RXM.catalogue();
        }

        @Override
        public List<Parameter> settings() {
            return RXM.settings();
        }

        @Override
        public List<String> faultPoints() {
            return RXM.faultPoints();
        }

        @Override
        public Model start(Sim sim, Build build, Arguments settings) {
            Set<String> working = Sets.difference(build.changes(), Set.of("close-ends-rendezvous"));
            return RXM.start(sim, new Build(build.generation(), working), settings);
        }
    }

    @Example
    void theKnownBugPasses() {
        assertThat(busyDomain(BUNDLED).isCatalogued()).isTrue();
    }

    @Example
    void itsLookAlikeDoesNot() {
        Provider[] providers = Stream.concat(
                        Stream.of(new Incurable()), BUNDLED.all().stream().filter(other -> !other.equals(RXM)))
                .toArray(Provider[]::new);

        assertThat(busyDomain(Providers.of(providers)).isCatalogued()).isFalse();
    }

    private static GeneratedRun busyDomain(Providers providers) {
        ApplicationSource source = new ApplicationSource(new HuntTarget("rxm", Overrides.NONE, providers));
        return LongStream.rangeClosed(1, 500)
                .mapToObj(seed -> new GeneratedRun(source.generate(seed), 1))
                .filter(run -> run.outcome().findings().stream().anyMatch(LookAlikeTest::isBusyDomain))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isBusyDomain(Finding finding) {
        return finding.kind() == Finding.Kind.ASSERTION && finding.message().contains("fi_close(dom1) returned EBUSY");
    }
}
