package epsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import epsim.formats.internal.text.Words;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The page, the text and the JSON of each command give the same counts, and the page's files replay anywhere. */
class ReportsAgreeTest extends CommandFixture {
    private static final String DATA = "<script type=\"application/json\" id=\"report\">";

    @Test
    void run() {
        assertAgreement(reported("run", write("race.yaml", RACE)));
        assertThat(firstRun().get("command").text())
                .contains("--seed " + firstRun().get("seed").text());
        assertThat(firstRun().get("texts").texts()).anyMatch(text -> text.endsWith("race.yaml:10: toy-close"));
    }

    @Test
    void runWithKnownBugsAllowed() {
        assertAgreement(reported("run", write("race.yaml", RACE), "--allow", "known"));
    }

    @Test
    void runWithRaces() {
        assertAgreement(reported("run", write("race.yaml", RACE), "--races"));
    }

    @Test
    void prove() {
        assertAgreement(reported("prove", write("race.yaml", RACE), "--out", path("out")));
        assertThat(firstRun().find("command")).isEmpty();
    }

    @Test
    void merge() {
        String race = write("race.yaml", RACE);
        epsim("run", race, "--shard", "1/2", "--json", path("1.json"));
        epsim("run", race, "--shard", "2/2", "--json", path("2.json"));
        assertAgreement(reported("merge", path("1.json"), path("2.json")));
    }

    @Test
    void replay() {
        Ran ran = reported("replay", write("twice.yaml", steps("latest", "toy-free-twice")), "--seed", "1");
        assertThat(ran.prose()).contains("FAILED: double-free");
        assertPageHasTheCountsOfTheJson();
        assertSavedFailureReplays();
    }

    @Test
    @Tag("deep")
    void hunt() {
        assertAgreement(reported(
                "hunt", "tcp", "--provider-version", "1.17.0", "--seeds", "300", "--jobs", "1", "--out", path("out")));
        JsonValue scenario = firstRun().get("attachments").items().get(1);
        assertThat(content(scenario))
                .isEqualTo(read("out/" + scenario.get("name").text()));
    }

    @Test
    void versions() {
        Ran ran = reported("versions", write("race.yaml", RACE));
        List<JsonValue> onPage = results(page().get("versions"));
        List<JsonValue> inJson = results(JsonFile.read(folder.resolve("report.json")));
        assertThat(onPage).hasSameSizeAs(inJson);
        for (int release = 0; release < onPage.size(); release++) {
            JsonValue shown = onPage.get(release);
            assertSameRuns(shown, inJson.get(release));
            Map<String, Long> kinds = byKind(shown.get("kinds"));
            assertThat(kinds).isEqualTo(byKind(inJson.get(release).get("findings")));
            assertThat(ran.prose())
                    .contains(count(shown, "failed") + " of " + count(shown, "runs") + " failed"
                            + kinds.entrySet().stream()
                                    .map(kind -> ": " + kind.getValue() + " " + kind.getKey())
                                    .collect(Collectors.joining()));
        }
        assertSavedFailureReplays();
    }

    @Test
    @Tag("deep")
    void confirm() {
        Programs.require("cc");
        Programs.require("valgrind");
        environment = Map.of("PATH", System.getenv("PATH"));
        Ran ran = reported("confirm", "rxm-poll-before-enable", "--libfabric", ConfirmIT.library("2.6.0"));
        JsonValue shown = page().get("comparison");
        JsonValue json = JsonFile.read(folder.resolve("report.json"))
                .get("confirmations")
                .items()
                .get(0);
        assertThat(shown.get("verdict").text()).isEqualTo(json.get("verdict").text());
        assertThat(ran.prose())
                .contains(shown.get("remarks").texts())
                .contains(shown.get("library").text());
        assertThat(shown.get("failures")
                        .items(failure ->
                                List.of(failure.get("verdict").text(), column(failure, 0), column(failure, 1))))
                .containsExactlyInAnyOrderElementsOf(json.get("findings")
                        .items(finding -> List.of(
                                finding.get("verdict").text(),
                                functions(finding.get("stack")),
                                functions(finding.get("realStack")))));
        assertThat(column(shown.get("failures").items().get(0), 1)).isNotEmpty().allMatch(ran.prose()::contains);
        assertSavedFailureReplays();
    }

    private static List<String> column(JsonValue failure, int side) {
        return failure.get("stacks").items(row -> row.texts().get(side)).stream()
                .filter(function -> !function.isEmpty())
                .toList();
    }

    private static List<String> functions(JsonValue stack) {
        return stack.items(frame -> frame.get("function").text());
    }

    private Ran reported(String... arguments) {
        return epsim(Stream.concat(
                        Stream.of(arguments), Stream.of("--json", path("report.json"), "--html", path("report.html")))
                .toArray(String[]::new));
    }

    private void assertAgreement(Ran ran) {
        assertPageHasTheCountsOfTheJson();
        JsonValue shown = page().get("scenarios").items().get(0);
        assertThat(ran.prose())
                .contains(
                        shown.get("effort").text(), shown.get("remarks").texts().get(0));
        assertThat(ran.prose()).contains(" " + Words.number(count(shown, "clean")) + " clean");
        assertThat(ran.out())
                .contains("\n" + Ascii.toUpperCase(shown.get("badge").text()) + ": ");
        List<JsonValue> causes = shown.get("causes").items();
        for (int index = 0; index < causes.size(); index++) {
            JsonValue cause = causes.get(index);
            assertThat(ran.prose())
                    .contains(" " + count(cause, "count") + " cause " + (index + 1)
                            + cause.find("standing")
                                    .map(words -> " (" + words.text())
                                    .orElse(""));
        }
        assertSavedFailureReplays();
    }

    private void assertPageHasTheCountsOfTheJson() {
        JsonValue shown = page().get("scenarios").items().get(0);
        JsonValue json = scenarioIn("report.json");
        assertSameRuns(shown, json);
        assertThat(counts(shown.get("causes"))).isNotEmpty().isEqualTo(counts(json.get("causes")));
        assertThat(shown.get("causes").items().stream().flatMap(cause -> counts(cause.get("findings")).stream()))
                .containsExactlyInAnyOrderElementsOf(counts(json.get("findings")));
    }

    private static void assertSameRuns(JsonValue shown, JsonValue json) {
        assertThat(Stream.of("runs", "clean", "failed", "inconclusive").map(field -> count(shown, field)))
                .containsExactlyElementsOf(Stream.of("runs", "cleanRuns", "failedRuns", "inconclusiveRuns")
                        .map(field -> count(json, field))
                        .toList());
    }

    private void assertSavedFailureReplays() {
        JsonValue saved = firstRun().get("attachments").items().get(0);
        String name = saved.get("name").text();
        assertThat(saved.get("command").text()).startsWith("epsim replay " + name);
        assertThat(epsim("replay", write("downloads/" + name, content(saved))).prose())
                .contains("Finding: " + firstRun().get("kind").text())
                .doesNotContain("differs from the saved one");
    }

    /** The data that the page's script draws. */
    private JsonValue page() {
        String html = read("report.html");
        int start = html.indexOf(DATA) + DATA.length();
        write("page.json", "{\"format\": 1," + html.substring(start + 1, html.indexOf("</script>", start)));
        return JsonFile.read(folder.resolve("page.json"));
    }

    private JsonValue firstRun() {
        return page().get("runs").items().get(0);
    }

    private static String content(JsonValue attachment) {
        return new String(Base64.getDecoder().decode(attachment.get("base64").text()), UTF_8);
    }

    private static List<JsonValue> results(JsonValue versions) {
        return versions.get("releases").items().stream()
                .flatMap(release -> release.find("result").stream())
                .toList();
    }

    private static Map<String, Long> byKind(JsonValue list) {
        Map<String, Long> kinds = new TreeMap<>();
        list.items().forEach(item -> kinds.merge(item.get("kind").text(), count(item, "count"), Long::sum));
        return kinds;
    }

    private static List<Long> counts(JsonValue list) {
        return list.items(item -> count(item, "count"));
    }

    private static long count(JsonValue json, String field) {
        return json.get(field).number(0, Integer.MAX_VALUE);
    }
}
