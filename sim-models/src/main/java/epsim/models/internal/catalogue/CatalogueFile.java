package epsim.models.internal.catalogue;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import epsim.formats.internal.text.Spelling;
import epsim.models.Build;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Reads a provider's own catalogue, or its share of one that has a list of {@code providers}. Every scalar is read as text, so that a commit such as 428279083 stays as it is written. */
final class CatalogueFile {
    /** Merges the fixes of several files: by their newest first release, then the unreleased ones, then our own. */
    private static final Comparator<Fix> OLDEST_FIRST = Comparator.comparing((Fix fix) -> fix.kind() == Fix.Kind.OURS)
            .thenComparing(
                    fix -> fix.releases().stream().max(Comparator.naturalOrder()),
                    Comparators.emptiesLast(Comparator.<Version>naturalOrder()));

    private CatalogueFile() {}

    static Catalogue read(String provider, URL file) {
        try {
            return catalogue(provider, file);
        } catch (IOException
                | YamlEngineException
                | IllegalArgumentException
                | DateTimeParseException
                | CatalogueException e) {
            throw new CatalogueException(
                    "the catalogue of " + provider + " (" + file + ") is damaged: " + e.getMessage());
        }
    }

    private static @Nullable Object load(URL file) throws IOException {
        try (InputStream text = file.openStream()) {
            return new Load(LoadSettings.builder()
                            .setSchema(new FailsafeSchema())
                            .build())
                    .loadFromInputStream(text);
        }
    }

    private static Catalogue catalogue(String provider, URL file) throws IOException {
        YamlMapping top = YamlMapping.of(
                load(file),
                "format",
                "repository",
                "latest",
                "latest-date",
                "source-date",
                "older-releases",
                "newer-releases",
                "main",
                "components",
                "unmodelled-fixes",
                "releases",
                "revisions",
                "providers",
                "parts",
                "fixes");
        checkArgument(top.text("format").equals("1"), "this epsim reads 'format: 1' only");
        List<YamlMapping> files = new ArrayList<>(List.of(top));
        for (String part : top.texts("parts")) {
            files.add(YamlMapping.of(load(new URL(file, part)), "providers", "fixes"));
        }
        List<YamlMapping> entries = inAll(
                files,
                "fixes",
                "id",
                "component",
                "commit",
                "also",
                "summary",
                "avoid",
                "releases",
                "needs",
                "generation",
                "ours",
                "kind");
        if (!isShared(top)) {
            List<Release> releases = top.mappings("releases", "version", "covered", "generation").stream()
                    .map(CatalogueFile::release)
                    .toList();
            return catalogue(
                    provider,
                    top,
                    top,
                    releases,
                    entries.stream().map(CatalogueFile::fix).toList(),
                    List.of());
        }
        YamlMapping own =
                inAll(files, "providers", "name", "components", "covers", "main", "unmodelled-fixes", "revisions")
                        .stream()
                        .filter(entry -> entry.text("name").equals(provider))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(provider + " is not under 'providers'"));
        List<Release> releases = releasesOf(own, top.texts("releases"));
        List<Fix> fixes = new ArrayList<>();
        List<Fix> inherited = new ArrayList<>();
        for (YamlMapping entry : entries) {
            List<String> components = entry.texts("component");
            checkArgument(!components.isEmpty(), "the fix %s has no 'component'", entry.text("id"));
            if (!Collections.disjoint(components, own.texts("components"))) {
                Fix fix = fix(entry);
                (components.contains(provider) || releases.stream().anyMatch(release -> release.lacks(fix))
                                ? fixes
                                : inherited)
                        .add(fix);
            }
        }
        fixes.sort(OLDEST_FIRST);
        return catalogue(provider, top, own, releases, List.copyOf(fixes), List.copyOf(inherited));
    }

    private static boolean isShared(YamlMapping top) {
        return top.optional("providers").isPresent() || top.optional("parts").isPresent();
    }

    private static List<YamlMapping> inAll(List<YamlMapping> files, String key, String... keys) {
        return files.stream().flatMap(file -> file.mappings(key, keys).stream()).toList();
    }

    private static Catalogue catalogue(
            String provider,
            YamlMapping top,
            YamlMapping own,
            List<Release> releases,
            List<Fix> fixes,
            List<Fix> inherited) {
        List<Fix> all = Stream.concat(inherited.stream(), fixes.stream()).toList();
        Set<String> ids = Catalogue.idsOf(all, fix -> true);
        checkArgument(ids.size() == all.size(), "two fixes have the same id");
        Catalogue catalogue = new Catalogue(
                provider,
                top.optional("repository").orElse(""),
                top.text("latest"),
                own.optional("main").orElse(top.text("latest")),
                own.texts("components"),
                Integer.parseInt(own.optional("unmodelled-fixes").orElse("0")),
                releases,
                history(top, releases),
                own.mappings("revisions", "commit", "like", "with", "without", "generation").stream()
                        .map(entry -> revision(entry, releases, all))
                        .toList(),
                fixes,
                inherited);
        fixes.stream()
                .flatMap(fix -> fix.needs().stream())
                .filter(need -> !ids.contains(need))
                .forEach(catalogue::fix);
        return catalogue;
    }

    /** In a file for several providers, {@code releases} are only this one's share. */
    private static History history(YamlMapping top, List<Release> releases) {
        Stream<Version> listed = isShared(top)
                ? top.texts("releases").stream().map(CatalogueFile::version)
                : releases.stream().map(Release::version);
        return new History(
                Stream.concat(top.texts("older-releases").stream().map(CatalogueFile::version), listed)
                        .toList(),
                top.optional("latest-date").map(LocalDate::parse),
                top.optional("source-date").map(LocalDate::parse),
                top.mappings("newer-releases", "version", "date").stream()
                        .map(entry ->
                                new History.Newer(version(entry.text("version")), LocalDate.parse(entry.text("date"))))
                        .toList());
    }

    private static Release release(YamlMapping release) {
        return new Release(
                version(release.text("version")),
                release.flag("covered", true),
                release.optional("generation").orElse(""));
    }

    /** A provider's share of the library's releases. It starts one before the first that is covered, to show the limit. */
    private static List<Release> releasesOf(YamlMapping provider, List<String> numbers) {
        List<YamlMapping> ranges = provider.mappings("covers", "from", "to", "generation");
        List<Release> all = numbers.stream()
                .map(CatalogueFile::version)
                .map(version -> ranges.stream()
                        .filter(range -> version.compareTo(version(range.text("from"))) >= 0
                                && range.optional("to")
                                        .map(last -> version.compareTo(version(last)) <= 0)
                                        .orElse(true))
                        .findFirst()
                        .map(range -> new Release(
                                version, true, range.optional("generation").orElse("")))
                        .orElse(new Release(version, false, "")))
                .toList();
        return all.subList(Math.max(0, Iterables.indexOf(all, Release::covered) - 1), all.size());
    }

    private static Revision revision(YamlMapping revision, List<Release> releases, List<Fix> fixes) {
        Version version = version(revision.text("like"));
        Release like = releases.stream()
                .filter(release -> release.version().equals(version))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(version + " is not under 'releases'"));
        List<String> with = revision.texts("with");
        List<String> without = revision.texts("without");
        Set<String> known = Catalogue.idsOf(fixes, fix -> true);
        Stream.concat(with.stream(), without.stream())
                .forEach(id -> checkArgument(known.contains(id), "no fix '%s'. %s", id, Spelling.hint(id, known)));
        String generation = revision.optional("generation").orElse(like.generation());
        Set<String> changes = Catalogue.idsOf(
                fixes,
                fix -> (fix.isIn(version) || with.contains(fix.id()))
                        && !without.contains(fix.id())
                        && fix.appliesTo(generation));
        return new Revision(revision.text("commit"), new Build(generation, changes), Optional.of(version));
    }

    private static Fix fix(YamlMapping fix) {
        Fix.Kind kind = fix.flag("ours", false)
                ? Fix.Kind.OURS
                : fix.word("kind", "fix", "change").equals("fix") ? Fix.Kind.FIX : Fix.Kind.CHANGE;
        return new Fix(
                fix.text("id"),
                kind,
                Stream.concat(fix.optional("commit").stream(), fix.texts("also").stream())
                        .toList(),
                fix.text("summary"),
                fix.texts("releases").stream()
                        .map(CatalogueFile::version)
                        .sorted()
                        .toList(),
                fix.texts("needs"),
                fix.optional("generation"),
                fix.optional("avoid"));
    }

    private static Version version(String text) {
        return Version.parse(text)
                .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is no release number"));
    }
}
