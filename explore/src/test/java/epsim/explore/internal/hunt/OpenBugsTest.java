package epsim.explore.internal.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Outcome;
import epsim.explore.internal.causes.Remedies;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OpenBugsTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final HuntTarget RXM = new HuntTarget("rxm", Overrides.NONE, PROVIDERS);

    @Test
    void aFailureThatOurFixRemovesIsLikeTheBugThatTheFixEnds() {
        assertThat(nameOf("rxm-busy-domain-close", removedBy("busy-close-changes-nothing")))
                .contains("rxm-busy-domain-close");
        assertThat(nameOf("rxm-stalled-behind-neighbour", removedBy("receive-resumes-all")))
                .contains("rxm-stalled-behind-neighbour");
    }

    @Test
    void aHangThatNoFixRemovesIsLikeNothing() {
        assertThat(nameOf("rxm-stalled-behind-neighbour", new Remedy.NoneCatalogued()))
                .isEmpty();
    }

    @Test
    void noFailureIsLikeABugWhoseFixIsOn() {
        Outcome outcome = failureOf("rxm-busy-domain-close");
        Place place = Place.of(outcome.findings().get(0));

        assertThat(RXM.openBugs().showing(place, outcome)).isPresent();
        assertThat(RXM.withAllFixes().orElseThrow().openBugs().showing(place, outcome))
                .isEmpty();
    }

    private static Optional<String> nameOf(String scenario, Remedy remedy) {
        Outcome outcome = failureOf(scenario);
        return RXM.openBugs().showing(Place.of(outcome.findings().get(0)), outcome, remedy);
    }

    private static Outcome failureOf(String scenario) {
        return new ScenarioTarget(new ScenarioFinder(PROVIDERS).one(scenario), PROVIDERS)
                .newRunner()
                .run(1);
    }

    private static Remedy removedBy(String fix) {
        return new Remedy.Fixed(
                List.of(Remedies.describe(RXM.applications().blank().catalogue().fix(fix))), 100);
    }
}
