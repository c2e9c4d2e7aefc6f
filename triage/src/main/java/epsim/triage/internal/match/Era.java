package epsim.triage.internal.match;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The releases that a log can be from. Upstream adds, renames and removes functions, so their names date a log. */
record Era(Optional<Version> first, Optional<Version> last) {
    /** A bug that users meet tends to be fixed soon. */
    private static final double PER_RELEASE = 0.25;

    private static final int RELEASES_PER_MAJOR = 23;
    private static final int RELEASES_TO_UNRELEASED = 6;
    private static final double CODE_CAME_LATER = 0.5;
    private static final double PROBABLY_HAD = 0.3;

    static Era of(Version release) {
        return new Era(Optional.of(release), Optional.of(release));
    }

    /** The releases of the library that define all of these functions, as far as its file of spans knows them. */
    static Era of(String library, Set<String> functions) {
        URL file = Era.class.getResource("/epsim/triage/" + library + ".spans");
        List<Version> firsts = new ArrayList<>();
        List<Version> lasts = new ArrayList<>();
        for (String line : file == null ? List.<String>of() : spans(file)) {
            List<String> columns = Splitter.on('|').splitToList(line);
            if (Splitter.on(',').splitToStream(columns.get(2)).anyMatch(functions::contains)) {
                Version.parse(columns.get(0)).ifPresent(firsts::add);
                Version.parse(columns.get(1)).ifPresent(lasts::add);
            }
        }
        return new Era(
                firsts.stream().max(Comparator.naturalOrder()), lasts.stream().min(Comparator.naturalOrder()));
    }

    /** From 1, for a fix that came during the era or just after it, down towards 0. */
    double fit(UpstreamFix fix) {
        // A build between two releases has the later one's names, but not all of its fixes.
        if (first.filter(version -> fix.isIn(version) && !fix.releases().contains(version))
                .isPresent()) {
            return PROBABLY_HAD;
        }
        return last.map(version -> {
                    int wait = fix.releases().stream()
                            .mapToInt(fixed -> (fixed.major() - version.major()) * RELEASES_PER_MAJOR
                                    + fixed.minor()
                                    - version.minor())
                            .max()
                            .orElse(RELEASES_TO_UNRELEASED);
                    boolean cameLater = fix.since()
                            .filter(since -> since.compareTo(version) > 0)
                            .isPresent();
                    return (cameLater ? CODE_CAME_LATER : 1) / (1 + PER_RELEASE * Math.max(0, wait - 1));
                })
                .orElse(1.0);
    }

    private static List<String> spans(URL file) {
        try {
            List<String> lines = Resources.readLines(file, UTF_8).stream()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
            checkState(lines.get(0).equals("format 1"), "%s is not of format 1", file);
            return lines.subList(1, lines.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
