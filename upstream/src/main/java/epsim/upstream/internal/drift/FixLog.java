package epsim.upstream.internal.drift;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.UpstreamFix.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads, from {@code git log}, the commits whose messages sound like fixes. It leaves their releases empty. */
final class FixLog {
    private static final String COMMIT_MARK = "commit\t";
    private static final String FILE_MARK = "+++ b/";
    private static final int SHORT_HASH = 10;

    /** The first that a message has gives its kind. They are extended regular expressions, which git reads too. */
    private static final ImmutableMap<Kind, String> WORDS = ImmutableMap.<Kind, String>builder()
            .put(Kind.USE_AFTER_FREE, "use.after|dangling|freed")
            .put(Kind.DOUBLE_FREE, "double.?(free|clos|destr|releas)")
            .put(Kind.NULL_DEREFERENCE, "null.{0,12}(deref|pointer|ptr|check)")
            .put(Kind.DEADLOCK, "dead.?lock")
            .put(Kind.RACE, "(^|[^a-z])rac(e|es|y)([^a-z]|$)|missing lock")
            .put(Kind.HANG, "(^|[^a-z])hang|stuck|infinite loop")
            .put(Kind.LEAK, "leak")
            .put(Kind.CRASH, "crash|seg.?fault|segv|segmentation|corrupt")
            .put(Kind.ASSERTION, "assert")
            .put(Kind.UNKNOWN, "fix|avoid|prevent|protect|do not|don.t|missing|handle")
            .buildOrThrow();

    private static final Map<Kind, Pattern> KINDS =
            ImmutableMap.copyOf(Maps.transformValues(WORDS, words -> Pattern.compile(words, Pattern.CASE_INSENSITIVE)));

    /** UCX defines many functions through macros. */
    private static final Pattern FUNCTION = Pattern.compile("UCS_CLASS_(?<role>INIT|CLEANUP)_FUNC\\((?<type>\\w+)"
            + "|(?:UCS_PROFILE_FUNC_VOID\\(|UCS_PROFILE_FUNC\\([^,]*, *)(?<wrapped>\\w+)|\\b(?<plain>[a-z_]\\w*) ?\\(");

    private static final Pattern NAME = Pattern.compile("\\b[a-z][a-z0-9]*_\\w+");
    private static final Pattern COMPONENT = Pattern.compile("^(?:prov|src)/([^/]+)/");

    private final List<UpstreamFix> fixes = new ArrayList<>();
    private final StringBuilder message = new StringBuilder();
    private final Map<String, Set<String>> changed = new LinkedHashMap<>();
    private String hash = "";
    private String subject = "";
    private String path = "";
    private String component = "";

    private FixLog() {}

    /** Oldest first. */
    static List<UpstreamFix> read(Checkout checkout, String range) {
        FixLog log = new FixLog();
        // With no context, each hunk's header names the function that it is in. The message is indented.
        checkout.run(
                List.of(
                        "-c",
                        "diff.default.xfuncname=^([A-Za-z_].*\\(.*)$",
                        "log",
                        "--reverse",
                        "--no-merges",
                        "--full-history",
                        "--no-color",
                        "--no-ext-diff",
                        "--no-textconv",
                        "--no-show-signature",
                        "--no-relative",
                        "--dst-prefix=b/",
                        "--unified=0",
                        "--extended-regexp",
                        "--regexp-ignore-case",
                        "--grep=" + String.join("|", WORDS.values()),
                        "--format=" + COMMIT_MARK + "%H\t%s%n%w(0,1,1)%b",
                        range,
                        "--",
                        ":(top)*.c",
                        ":(top)*.h",
                        ":(top)*.inl",
                        ":(top,exclude)*test/*",
                        ":(top,exclude)*tests/*"),
                log::accept);
        log.endCommit();
        return log.fixes;
    }

    private void accept(String line) {
        if (line.startsWith(COMMIT_MARK)) {
            endCommit();
            String[] fields = line.split("\t", 3);
            hash = fields[1];
            subject = fields[2];
            message.append(subject);
        } else if (line.startsWith(" ")) {
            message.append(line);
        } else if (line.startsWith(FILE_MARK)) {
            path = line.substring(FILE_MARK.length()).strip();
        } else if (line.startsWith("@@ ")) {
            Matcher function = FUNCTION.matcher(line);
            if (function.find()) {
                Matcher folder = COMPONENT.matcher(path);
                component = !changed.isEmpty() ? component : folder.find() ? folder.group(1) : "core";
                changed.computeIfAbsent(path.substring(path.lastIndexOf('/') + 1), unused -> new LinkedHashSet<>())
                        .add(nameOf(function));
            }
        }
    }

    private static String nameOf(Matcher function) {
        if (function.group("type") != null) {
            return function.group("type") + (function.group("role").equals("INIT") ? "_init" : "_cleanup");
        }
        return function.group(function.group("wrapped") != null ? "wrapped" : "plain");
    }

    private void endCommit() {
        if (!changed.isEmpty()) {
            fixes.add(new UpstreamFix(
                    hash.substring(0, SHORT_HASH),
                    component,
                    KINDS.entrySet().stream()
                            .filter(kind -> kind.getValue().matcher(message).find())
                            .map(Map.Entry::getKey)
                            .findFirst()
                            .orElse(Kind.UNKNOWN),
                    Optional.empty(),
                    List.of(),
                    ImmutableMap.copyOf(Maps.transformValues(changed, List::copyOf)),
                    NAME.matcher(message)
                            .results()
                            .map(MatchResult::group)
                            .distinct()
                            .toList(),
                    subject));
        }
        message.setLength(0);
        changed.clear();
    }
}
