package epsim.models.internal.catalogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.models.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogueTest {
    private final Catalogue catalogue = CatalogueFile.read("sample", getClass().getResource("/catalogue/sample.yaml"));

    private Set<String> changes(String version) {
        return catalogue.revision(version).build().changes();
    }

    @Test
    void aBackportReachesItsBranchButNotTheNextOne() {
        assertThat(changes("2.1.0")).containsExactly("old-only");
        assertThat(changes("2.1.1")).containsExactly("old-only", "backported");
        assertThat(changes("2.2.0")).containsExactly("old-only");
        assertThat(changes("latest")).containsExactly("backported");
        assertThat(changes("main")).containsExactly("backported", "unreleased");
    }

    @Test
    void versionsAreReadAsPeopleWriteThem() {
        assertThat(catalogue.revision("v2.10").name()).isEqualTo("2.10.0");
        assertThat(catalogue.revision("2.1").name()).isEqualTo("2.1.0");
        assertThat(catalogue.revision("FEDCBA9").name()).isEqualTo("fedcba987");
    }

    @Test
    void aFixIsNamedByIdCommitOrBackport() {
        assertThat(catalogue.fix("12e345678").id()).isEqualTo("backported");
        assertThat(catalogue.fix("bbbbbbb").id()).isEqualTo("backported");
        assertThat(changes("012345678")).containsExactly("old-only");
    }

    @Test
    void aFixBringsTheFixesThatItNeeds() {
        assertThat(catalogue
                        .resolve("2.2.0", List.of("unreleased"), List.of())
                        .build()
                        .changes())
                .contains("unreleased", "backported");
    }

    @Test
    void impossibleCombinationsSayHowToMendThem() {
        assertThatThrownBy(() -> catalogue.resolve("2.2.0", List.of("unreleased"), List.of("backported")))
                .hasMessageContaining("Switch backported on");
        assertThatThrownBy(() -> catalogue.resolve("latest", List.of("old-only"), List.of()))
                .hasMessageContaining("old code");
        assertThatThrownBy(() -> catalogue.resolve("latest", List.of("our-own"), List.of("our-own")))
                .hasMessageContaining("both on and off");
        assertThatThrownBy(() -> catalogue.revision("1.0.0")).hasMessageContaining("does not cover");
        assertThatThrownBy(() -> catalogue.fix("q"))
                .hasMessageContaining("Valid: ")
                .hasMessageNotContaining("Did you mean");
        assertThatThrownBy(() -> catalogue.fix("bakcported")).hasMessageContaining("Did you mean 'backported'?");
    }

    @Test
    void switchingAFixTakesWhatDependsOnItAlong() {
        Build fixed = catalogue.withFix(catalogue.revision("2.2.0").build(), catalogue.fix("unreleased"));
        assertThat(fixed.changes()).containsExactly("old-only", "backported", "unreleased");
        assertThat(catalogue.withoutFix(fixed, catalogue.fix("backported")).changes())
                .containsExactly("old-only");
    }

    @Test
    void aMisspeltKeyNamesTheNearestOne(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yaml"), "format: 1\nlatset: 1.0.0\n");
        assertThatThrownBy(() -> CatalogueFile.read("mine", file.toUri().toURL()))
                .isInstanceOf(CatalogueException.class)
                .hasMessageContaining("mine.yaml")
                .hasMessageContaining("Did you mean 'latest'?");
    }

    @Test
    void everyVersionOfEveryBundledProviderIsAPossibleCombination() {
        Providers providers = Providers.load();
        for (var provider : providers.all()) {
            Catalogue bundled = providers.catalogue(provider);
            Stream.of(
                            Stream.of("latest", "main"),
                            bundled.revisions().stream().map(Revision::name),
                            bundled.releases().stream()
                                    .filter(Release::covered)
                                    .map(each -> each.version().toString()))
                    .flatMap(names -> names)
                    .forEach(name -> assertThat(bundled.resolve(name, List.of(), List.of()))
                            .isEqualTo(bundled.revision(name)));
        }
    }
}
