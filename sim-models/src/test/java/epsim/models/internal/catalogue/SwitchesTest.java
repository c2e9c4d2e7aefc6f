package epsim.models.internal.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import com.google.common.reflect.ClassPath;
import epsim.formats.internal.text.Words;
import epsim.models.Provider;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds each model's enum of switches, such as {@code EfaFix}, against the catalogues. */
class SwitchesTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final Map<String, List<String>> BORROWED = Map.of(
            "efa",
            List.of("util"),
            "efa-direct",
            List.of("efa", "util"),
            "tcp",
            List.of("util"),
            "shm",
            List.of("util"),
            "rxm",
            List.of("tcp", "util"));
    private static final Map<String, List<String>> IDS_BY_COMPONENT = new TreeMap<>();

    @BeforeAll
    static void findTheEnums() throws IOException {
        for (ClassPath.ClassInfo info :
                ClassPath.from(Provider.class.getClassLoader()).getTopLevelClassesRecursive("epsim.models")) {
            if (info.getSimpleName().matches("\\w+Fix") && info.load().isEnum()) {
                IDS_BY_COMPONENT.put(
                        CaseFormat.UPPER_CAMEL.to(
                                CaseFormat.LOWER_HYPHEN, info.getSimpleName().replaceFirst("Fix$", "")),
                        Arrays.stream(info.load().getEnumConstants())
                                .map(constant -> Words.keyword((Enum<?>) constant))
                                .toList());
            }
        }
    }

    @Test
    void everyCataloguedFixIsASwitchOfCodeThatItsProviderRuns() {
        assertThat(PROVIDERS.all())
                .isNotEmpty()
                .allSatisfy(provider -> assertThat(catalogued(provider))
                        .isSubsetOf(components(provider)
                                .flatMap(component -> IDS_BY_COMPONENT.get(component).stream())
                                .toList()));
    }

    @Test
    void everySwitchIsInTheCatalogueOfAProviderThatRunsIt() {
        assertThat(IDS_BY_COMPONENT)
                .isNotEmpty()
                .allSatisfy((component, ids) -> assertThat(ids)
                        .isSubsetOf(PROVIDERS.all().stream()
                                .filter(provider -> components(provider).anyMatch(component::equals))
                                .flatMap(SwitchesTest::catalogued)
                                .toList()));
    }

    @Test
    void aTcpPatchOfOursIsOffUnderRxmUntilAskedFor() {
        Catalogue rxm = PROVIDERS.catalogue(PROVIDERS.named("rxm"));
        String patch = "receive-searches-own-messages";

        assertThat(rxm.revision("latest").build().changes())
                .contains("tcp-saved-msg-lost")
                .doesNotContain(patch);
        assertThat(rxm.resolve("latest", List.of(patch), List.of()).build().changes())
                .contains(patch);
    }

    @Test
    void aSharedFixThatEveryReleaseHasIsOnAndCannotBeNamed() {
        Catalogue efa = PROVIDERS.catalogue(PROVIDERS.named("efa"));

        assertThat(efa.revision("2.1.0").build().changes()).contains("util-genlocks");
        assertThat(efa.fixes())
                .extracting(Fix::id)
                .contains("unlink-unexpected-entry")
                .doesNotContain("util-genlocks");
    }

    private static Stream<String> components(Provider provider) {
        return Stream.concat(Stream.of(provider.name()), BORROWED.getOrDefault(provider.name(), List.of()).stream());
    }

    private static Stream<String> catalogued(Provider provider) {
        Catalogue catalogue = PROVIDERS.catalogue(provider);
        return Stream.concat(catalogue.inherited().stream(), catalogue.fixes().stream())
                .map(Fix::id);
    }
}
