package epsim.reports.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import epsim.reports.internal.result.Comparison;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.VersionsResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes one self-contained page. Its security policy lets it load nothing, and run no script but its own. */
public final class HtmlReport {
    private static final List<String> SCRIPTS = List.of(
            "dom.js",
            "run.js",
            "memory.js",
            "drawing.js",
            "lanes.js",
            "replay.js",
            "viewer.js",
            "outcomes.js",
            "comparison.js",
            "address.js",
            "theme.js",
            "main.js");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private HtmlReport() {}

    /** The page of a sweep, a proof or a replay. */
    public static String ofScenarios(List<ScenarioResult> results) {
        return page(ReportJson.ofScenarios(results));
    }

    public static String ofVersions(VersionsResult result) {
        return page(ReportJson.ofVersions(result));
    }

    public static String ofComparison(Comparison comparison) {
        return page(ComparisonJson.of(comparison));
    }

    private static String page(String json) {
        String style = asset("page.css");
        String script = SCRIPTS.stream().map(HtmlReport::asset).collect(Collectors.joining("\n"));
        Map<String, String> parts = ImmutableMap.of(
                "style", style,
                "styleHash", hash(style),
                "script", script,
                "scriptHash", hash(script),
                // Only a "<" can end the element that holds the JSON.
                "report", json.replace("<", "\\u003c"));
        // One pass, so that a placeholder in a user's text stays text.
        return PLACEHOLDER
                .matcher(asset("page.html"))
                .replaceAll(placeholder -> Matcher.quoteReplacement(requireNonNull(parts.get(placeholder.group(1)))));
    }

    /** A browser hashes the text with its line ends made LF, whatever a checkout did to them. */
    private static String asset(String name) {
        try {
            return Resources.toString(Resources.getResource(HtmlReport.class, name), UTF_8)
                    .replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        return "sha256-"
                + Base64.getEncoder()
                        .encodeToString(Hashing.sha256().hashString(text, UTF_8).asBytes());
    }
}
