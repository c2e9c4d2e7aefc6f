package epsim.models.internal.catalogue;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import epsim.formats.internal.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A library's lifecycle fixes, and the reader of the file that lists them.
 *
 * @param repository upstream's {@code owner/name}; empty for a clone of something unknown
 * @param through the last commit that was searched
 * @param fixes oldest first
 */
public record UpstreamFixes(String repository, String through, List<UpstreamFix> fixes) {
    private static final List<String> REPOSITORIES =
            List.of("ofiwg/libfabric", "openucx/ucx", "bsc-performance-tools/extrae");

    private static final Map<String, UpstreamFixes> READ = new ConcurrentHashMap<>();
    private static final String THROUGH = "through ";
    private static final int COLUMNS = 8;
    private static final Splitter COMMAS = Splitter.on(',').omitEmptyStrings();

    /** The bundled list of this repository, which is read when first asked for. */
    public static Optional<UpstreamFixes> of(String repository) {
        return REPOSITORIES.contains(repository)
                ? Optional.of(READ.computeIfAbsent(repository, UpstreamFixes::bundled))
                : Optional.empty();
    }

    public static List<UpstreamFixes> all() {
        return REPOSITORIES.stream().flatMap(name -> of(name).stream()).toList();
    }

    /** The repository's name without its owner: {@code libfabric}. */
    public String library() {
        return libraryOf(repository);
    }

    private static String libraryOf(String repository) {
        return repository.substring(repository.indexOf('/') + 1);
    }

    private static UpstreamFixes bundled(String repository) {
        URL file = Resources.getResource(UpstreamFixes.class, "/epsim/models/" + libraryOf(repository) + ".fixes");
        try {
            return read(repository, Resources.toString(file, UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static UpstreamFixes read(String repository, String text) {
        List<String> lines = text.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        checkArgument(
                lines.size() >= 2
                        && lines.get(0).equals("format 1")
                        && lines.get(1).startsWith(THROUGH),
                "the fixes of %s must start with 'format 1' and 'through COMMIT'",
                repository);
        // Every verdict reads this file, and it has few distinct kinds and releases.
        Map<String, UpstreamFix.Kind> kinds = new HashMap<>();
        for (UpstreamFix.Kind kind : UpstreamFix.Kind.values()) {
            kinds.put(Words.keyword(kind), kind);
        }
        Map<String, List<Version>> versions = new HashMap<>();
        List<UpstreamFix> fixes = new ArrayList<>();
        for (String line : lines.subList(2, lines.size())) {
            List<String> columns = Splitter.on('|').splitToList(line);
            UpstreamFix.Kind kind = columns.size() == COLUMNS ? kinds.get(columns.get(2)) : null;
            if (kind == null) {
                throw new IllegalArgumentException("a fix needs " + COLUMNS + " columns and a known kind: " + line);
            }
            List<Version> since = versions.computeIfAbsent(columns.get(3), UpstreamFixes::versions);
            fixes.add(new UpstreamFix(
                    columns.get(0),
                    columns.get(1),
                    kind,
                    since.isEmpty() ? Optional.empty() : Optional.of(since.get(0)),
                    versions.computeIfAbsent(columns.get(4), UpstreamFixes::versions),
                    changed(columns.get(5)),
                    COMMAS.splitToList(columns.get(6)),
                    columns.get(7)));
        }
        return new UpstreamFixes(repository, lines.get(1).substring(THROUGH.length()), List.copyOf(fixes));
    }

    private static List<Version> versions(String column) {
        return COMMAS.splitToStream(column)
                .map(text -> Version.parse(text)
                        .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is no release number")))
                .toList();
    }

    /** Reads {@code a.c:f,g b.c:h}. */
    private static Map<String, List<String>> changed(String column) {
        Map<String, List<String>> changed = new LinkedHashMap<>();
        for (String file : Splitter.on(' ').omitEmptyStrings().split(column)) {
            int colon = file.indexOf(':');
            checkArgument(colon > 0, "'%s' is not FILE:FUNCTIONS", file);
            changed.put(file.substring(0, colon), COMMAS.splitToList(file.substring(colon + 1)));
        }
        return Collections.unmodifiableMap(changed);
    }
}
