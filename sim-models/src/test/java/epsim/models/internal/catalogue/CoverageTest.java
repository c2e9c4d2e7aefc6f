package epsim.models.internal.catalogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class CoverageTest {
    /** A connection request to tcpx lost an address, from 1.12.0 until 1.13.2. */
    private static final String HANDSHAKE_LEAK = "885e643be";

    private final Providers providers = Providers.load();
    private final Catalogue tcp = providers.catalogue(providers.named("tcp"));

    @Test
    void aReleaseHasTheBugsWhoseCodeItHasAndWhoseFixItLacks() {
        assertThat(bugs(tcp, "1.13.0")).contains(HANDSHAKE_LEAK);
        assertThat(bugs(tcp, "1.13.2")).doesNotContain(HANDSHAKE_LEAK);
        assertThat(bugs(tcp, "1.7.0")).isNotEmpty().doesNotContain(HANDSHAKE_LEAK);
    }

    @Test
    void aModelledFixIsNotCounted() {
        Fix modelled = tcp.fix("tcp-close-halts-progress");

        assertThat(new Coverage(tcp).listed()).map(UpstreamFix::commit).containsAnyElementsOf(modelled.commits());
        assertThat(bugs(tcp, "1.14.0")).doesNotContainAnyElementsOf(modelled.commits());
    }

    @Test
    void aCommitLacksFewerFixesThanTheReleaseBeforeIt() {
        Catalogue efa = providers.catalogue(providers.named("efa"));

        assertThat(bugs(efa, "5a91e3e0f"))
                .isSubsetOf(bugs(efa, "2.5.1"))
                .hasSizeLessThan(bugs(efa, "2.5.1").size());
        assertThat(bugs(efa, "2.6.0")).isNotEmpty();
        assertThat(bugs(efa, "af8ddbe92")).isEmpty();
    }

    @Test
    void everyBundledProviderHasListedFixesAndTheyAgreeWithItsCatalogue() {
        for (var provider : providers.all()) {
            Catalogue catalogue = providers.catalogue(provider);
            if (UpstreamFixes.of(catalogue.repository()).isPresent()) {
                List<UpstreamFix> listed = new Coverage(catalogue).listed();
                assertThat(listed).as(provider.name()).isNotEmpty();
                for (Fix fix : catalogue.fixes()) {
                    listed.stream()
                            .filter(each -> fix.commit().filter(each::is).isPresent()
                                    && !fix.releases().isEmpty())
                            .forEach(each -> assertThat(each.isIn(
                                            fix.releases().get(fix.releases().size() - 1)))
                                    .as(fix.id())
                                    .isTrue());
                }
            }
        }
    }

    @Test
    void theListsNameEachCommitOnce() {
        assertThat(UpstreamFixes.all())
                .hasSize(3)
                .allSatisfy(library ->
                        assertThat(library.fixes()).map(UpstreamFix::commit).doesNotHaveDuplicates());
    }

    @Test
    void aListOfAnotherFormatOrWithABadLineIsRefused() {
        assertThatThrownBy(() -> UpstreamFixes.read("a/b", "format 2\nthrough 1234567\n"))
                .hasMessageContaining("format 1");
        assertThatThrownBy(() -> UpstreamFixes.read("a/b", "format 1\nthrough 1234567\n1234567|tcp|leak\n"))
                .hasMessageContaining("1234567|tcp|leak");
    }

    private static List<String> bugs(Catalogue catalogue, String version) {
        return new Coverage(catalogue)
                .unmodelledIn(catalogue.revision(version)).stream()
                        .map(UpstreamFix::commit)
                        .toList();
    }
}
