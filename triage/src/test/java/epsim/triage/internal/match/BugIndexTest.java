package epsim.triage.internal.match;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.scenarios.internal.bundled.Bundled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class BugIndexTest {
    private static final String STALE = "The index is stale. Run: mvn test -pl triage -am -Depsim.regenerate=true";
    private static final Path FILE = Path.of("src/main/resources" + BugIndex.RESOURCE);

    /** The index takes more than a scenario's own budget, which is only enough for what it expects. */
    private static final int BUDGETS_TO_BUILD = 2;

    private static final int SEEDS_FOR_A_GLANCE = 2;
    private static final int SEEDS_TO_CHECK = 20;

    @Test
    void namesOnlyBundledScenarios() {
        assertThat(BugIndex.bundled().bugs())
                .flatMap(KnownBug::scenarios)
                .as(STALE)
                .isSubsetOf(Bundled.names());
    }

    /** A change to one model may outdate its own stacks, which the deep test reports. This catches a wholesale change. */
    @Test
    void hasMostPlacesWhereTheSimulatorFails() {
        Set<String> stored = sites(BugIndex.bundled());

        Set<String> current = sites(IndexBuilder.build(target -> SEEDS_FOR_A_GLANCE));

        assertThat(current).hasSizeGreaterThan(10);
        assertThat(current.stream().filter(stored::contains).count()).as(STALE).isGreaterThan(current.size() / 2);
    }

    @Test
    @Tag("deep")
    void hasEveryBugAndEveryPlaceWhereItFails() {
        BugIndex stored = BugIndex.bundled();

        BugIndex current = IndexBuilder.build(target -> SEEDS_TO_CHECK);

        assertThat(stored.bugs())
                .as(STALE)
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("failures")
                .isEqualTo(current.bugs());
        assertThat(sites(stored)).as(STALE).containsAll(sites(current));
    }

    @Test
    void keepsAStackThatANewScheduleMissesUnlessTheModelLostIt() {
        KnownBug bug = SmallIndex.INDEX.bugs().get(1);
        List<KnownFailure> all = bug.failures();
        BugIndex withoutOneSpin = IndexBuilder.merge(SmallIndex.INDEX, indexOf(bug, all.get(0), all.get(2)));
        BugIndex withoutTheCrash = IndexBuilder.merge(SmallIndex.INDEX, indexOf(bug, all.get(2), all.get(1)));

        assertThat(withoutOneSpin.bugs().get(0).failures()).containsExactlyInAnyOrderElementsOf(all);
        assertThat(withoutTheCrash.bugs().get(0).failures()).containsExactly(all.get(2), all.get(1));
    }

    @Test
    @EnabledIfSystemProperty(named = "epsim.regenerate", matches = "true")
    void regenerates() throws IOException {
        BugIndex swept = IndexBuilder.build(target -> BUDGETS_TO_BUILD * Math.max(SEEDS_TO_CHECK, target.seeds()));

        Files.writeString(FILE, IndexBuilder.merge(BugIndex.bundled(), swept).toJson());

        assertThat(swept.bugs()).isNotEmpty();
    }

    private static BugIndex indexOf(KnownBug bug, KnownFailure... failures) {
        return new BugIndex(List.of(IndexBuilder.with(bug, List.of(failures))));
    }

    private static Set<String> sites(BugIndex index) {
        return index.bugs().stream()
                .flatMap(bug -> bug.failures().stream())
                .map(IndexBuilder::site)
                .collect(Collectors.toSet());
    }
}
