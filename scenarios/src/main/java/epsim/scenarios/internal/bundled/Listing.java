package epsim.scenarios.internal.bundled;

import static java.nio.charset.StandardCharsets.UTF_8;

import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Spelling;
import epsim.formats.internal.text.Words;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Coverage;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.History;
import epsim.models.internal.catalogue.Providers;
import epsim.models.internal.catalogue.Release;
import epsim.models.internal.catalogue.Revision;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.UpstreamFixes;
import epsim.models.internal.catalogue.Version;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code epsim list} prints. */
public final class Listing {
    private static final String UNMODELLED = "Known bugs that the model cannot show (model-labelled)";
    private static final String SHARES = "Modelled share of upstream's lifecycle fixes";

    private final Providers providers;
    private final Page page = new Page();

    private Listing(Providers providers) {
        this.providers = providers;
    }

    /** Scenarios, providers and fixes. */
    public static String all(Providers providers) {
        Listing listing = new Listing(providers);
        listing.scenarios();
        listing.providers();
        listing.section(
                "Fixes ('epsim list fixes' says what each does)",
                providers.all().stream()
                        .map(provider -> List.of(
                                provider.name(),
                                providers.catalogue(provider).fixes().stream()
                                        .map(fix -> fix.id()
                                                + fix.commit()
                                                        .map(hash -> " (" + hash + ")")
                                                        .orElse(""))
                                        .collect(Collectors.joining(", ")))));
        return listing.page.toString();
    }

    /** One of those three lists, all about one provider, or the file of a bundled scenario. */
    public static String of(String topic, Providers providers) {
        Listing listing = new Listing(providers);
        switch (topic.toLowerCase(Locale.ROOT)) {
            case "scenarios" -> listing.scenarios();
            case "providers" -> listing.providers();
            case "fixes" -> {
                listing.fixes(providers.all());
                listing.upstreamFixes();
            }
            default -> {
                Optional<byte[]> file = Bundled.bytes(topic);
                if (file.isPresent()) {
                    return new String(file.get(), UTF_8);
                }
                listing.provider(listing.providerNamed(topic));
            }
        }
        return listing.page.toString();
    }

    /** The known bugs of one version of a provider that its model cannot show. */
    public static String ofVersion(String provider, String version, Providers providers) {
        Listing listing = new Listing(providers);
        Catalogue catalogue = providers.catalogue(providers.named(provider));
        Revision revision = catalogue.revision(version);
        Coverage coverage = new Coverage(catalogue);
        listing.page.paragraph(
                0,
                catalogue.provider() + " " + revision.name() + " has "
                        + Words.count(coverage.countIn(revision), "known bug") + " that the model cannot show.");
        listing.unmodelled(catalogue, coverage.unmodelledIn(revision));
        return listing.page.toString();
    }

    private Provider providerNamed(String topic) {
        List<String> names = providers.all().stream().map(Provider::name).toList();
        if (names.stream().noneMatch(topic::equalsIgnoreCase)) {
            List<String> topics = Stream.of(List.of("scenarios", "providers", "fixes"), names, Bundled.names())
                    .flatMap(List::stream)
                    .toList();
            throw new BadInputException(
                    "there is nothing to list under '" + topic + "'. " + Spelling.hint(topic, topics));
        }
        return providers.named(topic);
    }

    private void scenarios() {
        ScenarioFinder finder = new ScenarioFinder(providers);
        section(
                "Bundled scenarios ('epsim list NAME' prints the file)",
                Bundled.names().stream()
                        .flatMap(name -> finder.bundled(name).stream())
                        .map(recipe -> List.of(
                                recipe.name(),
                                recipe.scenario().title()
                                        + recipe.scenario()
                                                .status()
                                                .map(status -> " (open upstream"
                                                        + openOn(recipe.scenario()
                                                                .provider()) + ", " + Words.keyword(status) + ")")
                                                .orElse(""))));
    }

    private String openOn(String provider) {
        return providers
                .catalogue(providers.named(provider))
                .history()
                .sourceDate()
                .map(date -> " on " + date)
                .orElse("");
    }

    private void providers() {
        section(
                "Providers ('epsim list PROVIDER' shows its versions and settings)",
                providers.all().stream().map(provider -> List.of(provider.name(), provider.description())));
    }

    private void fixes(List<Provider> owners) {
        section(
                "Fixes",
                owners.stream()
                        .flatMap(provider -> providers.catalogue(provider).fixes().stream()
                                .map(fix -> List.of(
                                        provider.name(), fix.id(), fix.commit().orElse("ours"), describe(fix)))));
    }

    private void upstreamFixes() {
        List<Coverage> models = providers.all().stream()
                .map(provider -> new Coverage(providers.catalogue(provider)))
                .toList();
        section(
                UNMODELLED,
                CoverageRows.bugs(models.stream()
                        .flatMap(model -> model.unmodelled().stream())
                        .filter(fix -> models.stream().noneMatch(model -> model.isModelled(fix)))
                        .distinct()));
        section(
                SHARES,
                UpstreamFixes.all().stream()
                        .flatMap(library -> CoverageRows.shares(library.library(), library.fixes(), models)));
    }

    private void unmodelled(Catalogue catalogue, List<UpstreamFix> named) {
        section(UNMODELLED, CoverageRows.bugs(named.stream()));
        if (catalogue.unmodelledFixes() > 0) {
            page.blank();
            page.paragraph(
                    0,
                    "The catalogue counts " + Words.count(catalogue.unmodelledFixes(), "unmodelled fix")
                            + " that it does not name.");
        }
    }

    private static String describe(Fix fix) {
        String releases = fix.releases().stream().map(Version::toString).collect(Collectors.joining(", "));
        return fix.summary() + " (" + (fix.kind() == Fix.Kind.CHANGE ? "a change, not a fix; " : "")
                + (releases.isEmpty() ? "in no release" : releases) + ")";
    }

    private void provider(Provider provider) {
        Catalogue catalogue = providers.catalogue(provider);
        History history = catalogue.history();
        page.paragraph(0, provider.name() + ": " + provider.description());
        section(
                "Versions",
                Stream.of(
                        List.of(
                                "releases",
                                catalogue.releases().stream()
                                        .filter(Release::covered)
                                        .map(release -> release.version().toString())
                                        .collect(Collectors.joining(", "))),
                        List.of(
                                "commits",
                                catalogue.revisions().stream()
                                        .map(Revision::name)
                                        .collect(Collectors.joining(", "))),
                        List.of("latest", catalogue.latest() + dated(history.latestDate())),
                        List.of(
                                "main",
                                catalogue.main()
                                        + dated(
                                                catalogue.main().equals(catalogue.latest())
                                                        ? history.latestDate()
                                                        : history.sourceDate()))));
        asOf(history).ifPresent(sentences -> page.paragraph(2, sentences));
        fixes(List.of(provider));
        Coverage coverage = new Coverage(catalogue);
        unmodelled(catalogue, coverage.unmodelled());
        section(SHARES, CoverageRows.shares(provider.name(), coverage.listed(), List.of(coverage)));
        section(
                "Settings",
                provider.settings().stream()
                        .map(setting ->
                                List.of(setting.name(), setting.defaultValue().orElse(""), setting.description())));
        section("Steps of its own", provider.steps().stream().map(step -> List.of(step.name(), step.description())));
        section("Fault points", provider.faultPoints().stream().map(List::of));
    }

    private static String dated(Optional<LocalDate> date) {
        return date.map(day -> " (" + day + ")").orElse("");
    }

    private static Optional<String> asOf(History history) {
        return history.sourceDate()
                .map(date -> "Fixes and open bugs are as of " + date + "."
                        + history.newer().stream()
                                .map(newer -> " Release " + newer.version() + " came out on " + newer.date()
                                        + ", and is not modelled.")
                                .collect(Collectors.joining()));
    }

    private void section(String heading, Stream<List<String>> rows) {
        List<List<String>> table = rows.toList();
        if (!table.isEmpty()) {
            if (!page.toString().isEmpty()) {
                page.blank();
            }
            page.line(0, heading);
            page.table(2, table);
        }
    }
}
