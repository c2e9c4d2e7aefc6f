package epsim.models.internal.catalogue;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.formats.internal.text.Spelling;
import epsim.models.Build;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Reads a catalogue. Every scalar is read as text, so that a commit such as 428279083 stays as it is written. */
final class CatalogueFile {
    private CatalogueFile() {}

    static Catalogue read(String provider, URL file) {
        try (InputStream text = file.openStream()) {
            Load yaml = new Load(
                    LoadSettings.builder().setSchema(new FailsafeSchema()).build());
            return catalogue(provider, yaml.loadFromInputStream(text));
        } catch (IOException | YamlEngineException | IllegalArgumentException | CatalogueException e) {
            throw new CatalogueException(
                    "the catalogue of " + provider + " (" + file + ") is damaged: " + e.getMessage());
        }
    }

    private static Catalogue catalogue(String provider, @Nullable Object document) {
        Table top = Table.of(
                document,
                "format",
                "repository",
                "latest",
                "main",
                "unmodelled-fixes",
                "releases",
                "revisions",
                "fixes");
        checkArgument(top.text("format").equals("1"), "this epsim reads 'format: 1' only");
        List<Release> releases =
                top.list("releases").stream().map(CatalogueFile::release).toList();
        List<Fix> fixes = top.list("fixes").stream().map(CatalogueFile::fix).toList();
        checkArgument(fixes.stream().map(Fix::id).distinct().count() == fixes.size(), "two fixes have the same id");
        List<Revision> revisions = new ArrayList<>();
        for (Object entry : top.list("revisions")) {
            revisions.add(revision(entry, releases, fixes));
        }
        Catalogue catalogue = new Catalogue(
                provider,
                top.optional("repository").orElse(""),
                top.text("latest"),
                top.optional("main").orElse(top.text("latest")),
                Integer.parseInt(top.optional("unmodelled-fixes").orElse("0")),
                releases,
                List.copyOf(revisions),
                fixes);
        fixes.forEach(fix -> fix.needs().forEach(catalogue::fix));
        return catalogue;
    }

    private static Release release(Object entry) {
        Table release = Table.of(entry, "version", "covered", "generation");
        return new Release(
                version(release.text("version")),
                release.flag("covered", true),
                release.optional("generation").orElse(""));
    }

    private static Revision revision(Object entry, List<Release> releases, List<Fix> fixes) {
        Table revision = Table.of(entry, "commit", "like", "with", "without", "generation");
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
        return new Revision(revision.text("commit"), new Build(generation, changes));
    }

    private static Fix fix(Object entry) {
        Table fix =
                Table.of(entry, "id", "commit", "also", "summary", "releases", "needs", "generation", "ours", "kind");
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
                fix.optional("generation"));
    }

    private static Version version(String text) {
        return Version.parse(text)
                .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is no release number"));
    }

    /** A YAML mapping whose keys are all known. */
    private record Table(Map<?, ?> entries) {
        static Table of(@Nullable Object node, String... keys) {
            List<String> valid = List.of(keys);
            if (!(node instanceof Map<?, ?> entries)) {
                throw new IllegalArgumentException("expected keys such as '" + keys[0] + ":', but found " + node);
            }
            for (Object key : entries.keySet()) {
                String name = String.valueOf(key);
                if (!valid.contains(name)) {
                    throw new IllegalArgumentException("unknown key '" + name + "'. " + Spelling.hint(name, valid));
                }
            }
            return new Table(entries);
        }

        Optional<String> optional(String key) {
            return Optional.ofNullable(entries.get(key)).map(Object::toString);
        }

        String text(String key) {
            return optional(key)
                    .orElseThrow(() -> new IllegalArgumentException("'" + key + "' is missing in " + entries));
        }

        /** One of two words; the first is the default. */
        String word(String key, String usual, String other) {
            String word = optional(key).orElse(usual).toLowerCase(Locale.ROOT);
            checkArgument(
                    word.equals(usual) || word.equals(other), "'%s' is %s or %s, not %s", key, usual, other, word);
            return word;
        }

        boolean flag(String key, boolean usual) {
            return Boolean.parseBoolean(word(key, String.valueOf(usual), String.valueOf(!usual)));
        }

        List<?> list(String key) {
            Object value = entries.get(key);
            return value == null ? List.of() : value instanceof List<?> list ? list : List.of(value);
        }

        List<String> texts(String key) {
            return list(key).stream().map(String::valueOf).toList();
        }
    }
}
