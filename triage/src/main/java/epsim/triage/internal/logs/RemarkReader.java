package epsim.triage.internal.logs;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import epsim.triage.internal.logs.Remarks.Assertion;
import epsim.triage.internal.logs.Remarks.StatedVersion;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers {@link Remarks} from lines, in bounded memory. A cheap test spares most lines each pattern. */
final class RemarkReader {
    private static final int MOST_KEPT = 16;
    private static final int MOST_NAMES = 400;

    /** People describe a crash in a short text, or at the start of a long one. */
    private static final int CHARACTERS_WITH_NAMES = 200_000;

    private static final String FILE = "(?<![\\w.-])(?<file>[\\w-]{1,80}+\\.(?:c|h|inl|cc|cpp))";

    private static final List<Pattern> ASSERTIONS = List.of(
            // glibc names the function, and UCX does not.
            Pattern.compile(FILE + ":\\d++:? ++(?:(?<function>\\w++): )?(?:UCX ++\\w++ ++)?"
                    + "(?:Assertion [`']?|Fatal: )(?<expression>.{0,200}?)(?:['`]? failed|$|(?<=.{200}))"),
            Pattern.compile(
                    "Assertion failed: \\((?<expression>.{0,200}?)\\), function (?<function>\\w++), file \\S*?" + FILE),
            // People often paste only the end of the line. The empty group stands for the file that is lost.
            Pattern.compile(
                    "(?<file>)(?:\\b(?<function>\\w++): )?Assertion [`'](?!%s)(?<expression>.{1,200}?)['`] failed"));

    private static final Pattern NAME = Pattern.compile("\\b[a-z][a-z0-9]{1,12}+_\\w{1,80}+(?!\\.(?:c|h|inl)\\b)");

    /** The last two wordings are those of {@code ucx_info}. The number in a library's file name is no release. */
    private static final Landmark VERSION = new Landmark(
            Pattern.compile("(?i)(?:(?<libfabric>libfabric)|ucx|uct(?= version)|library(?= version: 1\\.))"
                    + "[-_ /:@*=(`]{0,6}+(?:version(?: used| is)?[ :*=`]{0,6}+)?v?"
                    + "(?<number>[12]\\.\\d{1,2}+(?:\\.\\d{1,2}+)?+)(?<candidate>[-.~]?(?:rc|a\\d|alpha|beta|pre))?"),
            (text, index) -> switch (text.charAt(index)) {
                case 'l', 'L' -> text.regionMatches(true, index, "lib", 0, 3);
                case 'u', 'U' -> text.regionMatches(true, index, "uc", 0, 2);
                default -> false;
            });

    /** Such a sentence names a release that the writer does not run. */
    private static final Pattern OTHER_RELEASE =
            Pattern.compile("(?i)\\b(?:fix(?:e[sd])?|upgrad\\w++|works|worked)\\b");

    /** A module goes into a command, so it may have only characters that are safe there. */
    private static final Pattern GLIBC_LIBRARY =
            Pattern.compile("(?<![^ \\]:])(?<module>[\\w./][\\w./+-]{0,300}+)\\(\\+(?<offset>0x\\p{XDigit}{1,16}+)\\)");

    private static final Pattern GLIBC_PROGRAM = Pattern.compile(
            "(?<![^ \\]:])(?<module>[./][\\w./+-]{1,300}+)(?:\\(\\) ?)?\\[(?<offset>0x\\p{XDigit}{1,8}+)\\]");

    private static final Pattern SANITIZER = Pattern.compile(
            "0x\\p{XDigit}++ ++\\((?<module>[\\w./][\\w./+-]{0,300})\\+(?<offset>0x\\p{XDigit}{1,16}+)\\)");

    private static final Pattern SYSTEM_MODULE = Pattern.compile("(?:^|/)lib(?:c|pthread|[alt]san)[.-]");

    private final Map<List<String>, Assertion> assertions = new LinkedHashMap<>();
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<List<String>, StatedVersion> versions = new LinkedHashMap<>();
    private final Map<String, Set<String>> unnamedFrames = new LinkedHashMap<>();
    private long characters;

    void read(long line, String text) {
        if (assertions.size() < MOST_KEPT && (text.contains("Assertion ") || text.contains("Fatal: "))) {
            assertion(line, text);
        }
        if (versions.size() < MOST_KEPT && (text.contains("1.") || text.contains("2."))) {
            versions(line, text);
        }
        if (text.contains("(+0x")) {
            unnamedFrame(GLIBC_LIBRARY.matcher(text));
        } else if (text.contains("+0x")) {
            if (!text.contains(" in ") && !text.contains("[0x")) {
                unnamedFrame(SANITIZER.matcher(text));
            }
        } else if (text.contains("[0x")) {
            unnamedFrame(GLIBC_PROGRAM.matcher(text));
        }
        if (characters < CHARACTERS_WITH_NAMES) {
            characters += text.length();
            Matcher name = NAME.matcher(text);
            while (names.size() < MOST_NAMES && name.find()) {
                names.add(name.group());
            }
        }
    }

    Remarks remarks() {
        return new Remarks(
                List.copyOf(assertions.values()),
                List.copyOf(names),
                List.copyOf(versions.values()),
                ImmutableMap.copyOf(Maps.transformValues(unnamedFrames, List::copyOf)));
    }

    private void assertion(long line, String text) {
        for (Pattern pattern : ASSERTIONS) {
            Matcher found = pattern.matcher(text);
            if (found.find()) {
                String file = found.group("file");
                String expression = found.group("expression");
                assertions.putIfAbsent(
                        List.of(file, expression),
                        new Assertion(
                                line,
                                Optional.of(file).filter(name -> !name.isEmpty()),
                                Optional.ofNullable(found.group("function")),
                                expression));
                return;
            }
        }
    }

    private void versions(long line, String text) {
        Optional<Matcher> next = VERSION.find(text, 0);
        if (next.isEmpty() || OTHER_RELEASE.matcher(text).find()) {
            return;
        }
        for (;
                next.isPresent() && versions.size() < MOST_KEPT;
                next = VERSION.find(text, next.get().end())) {
            Matcher found = next.get();
            String library = found.group("libfabric") == null ? "ucx" : "libfabric";
            String candidate = Objects.toString(found.group("candidate"), "");
            versions.putIfAbsent(
                    List.of(library, found.group("number"), candidate),
                    new StatedVersion(line, library, found.group("number"), !candidate.isEmpty()));
        }
    }

    private void unnamedFrame(Matcher frame) {
        if (!frame.find()) {
            return;
        }
        String module = frame.group("module");
        if (unnamedFrames.containsKey(module)
                || (unnamedFrames.size() < MOST_KEPT
                        && !SYSTEM_MODULE.matcher(module).find())) {
            Set<String> offsets = unnamedFrames.computeIfAbsent(module, unused -> new LinkedHashSet<>());
            if (offsets.size() < MOST_KEPT) {
                offsets.add(frame.group("offset"));
            }
        }
    }
}
