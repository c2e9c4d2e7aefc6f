package epsim.reports.internal.json;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.json.JsonValue;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Departure;
import epsim.reports.internal.result.Reach;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.Subject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What a {@link JsonReport} of a sweep said about one scenario. A report holds no runs, so each finding's trace is the
 * failure alone.
 */
public record ReportedScenario(Subject subject, List<Cause> causes, Optional<Reach.Functions> functions) {
    private static final long MOST = Long.MAX_VALUE / 10;

    public ReportedScenario {
        causes = List.copyOf(causes);
    }

    /** Reads an item of a report's {@code scenarios}. */
    public static ReportedScenario read(JsonValue json) {
        JsonValue reach = json.get("reach");
        return new ReportedScenario(
                subject(json),
                causes(json),
                reach.find("functionsModelled")
                        .map(modelled -> new Reach.Functions(
                                (int) modelled.number(0, Integer.MAX_VALUE),
                                reach.get("functionsNeverReached").texts())));
    }

    private static Subject subject(JsonValue json) {
        return new Subject(
                json.get("name").text(),
                json.find("title").map(JsonValue::text).orElse(""),
                json.get("provider").text(),
                json.get("version").text(),
                json.get("revision").text(),
                json.get("withFixes").texts(),
                json.get("withoutFixes").texts(),
                (int) json.get("unmodelledFixes").number(0, Integer.MAX_VALUE),
                json.find("departures").stream()
                        .flatMap(list -> list.items().stream())
                        .map(item -> new Departure(
                                item.get("setting").text(),
                                item.get("value").text(),
                                item.get("real").text()))
                        .toList());
    }

    /** A report counts a finding once although several causes may list it, so it stays with the first of them. */
    private static List<Cause> causes(JsonValue scenario) {
        List<JsonValue> findings = scenario.get("findings").items();
        Set<Integer> taken = new HashSet<>();
        List<Cause> causes = new ArrayList<>();
        for (JsonValue cause : scenario.get("causes").items()) {
            Optional<BrokenInvariant> invariant = cause.find("brokenInvariant").map(ReportedScenario::invariant);
            List<CountedFinding> own = new ArrayList<>();
            for (JsonValue item : cause.get("findingIndices").items()) {
                int index = (int) item.number(0, findings.size() - 1);
                if (taken.add(index)) {
                    own.add(counted(findings.get(index), own.isEmpty() ? invariant : Optional.empty()));
                }
            }
            if (!own.isEmpty()) {
                causes.add(GateJson.read(cause, own, remedy(cause)));
            }
        }
        return causes;
    }

    private static CountedFinding counted(JsonValue json, Optional<BrokenInvariant> invariant) {
        Finding finding = finding(json);
        return new CountedFinding(
                finding,
                invariant,
                json.get("count").number(1, MOST),
                OptionalLong.of(json.get("seed").number(0, MOST)),
                Trace.ofFailureAlone(finding, invariant),
                json.find("replayFile").map(file -> UserFiles.path(file.text())),
                json.find("replayCommand").map(JsonValue::text).orElse(""));
    }

    private static Finding finding(JsonValue json) {
        Finding.Signature signature = StackJson.readSignature(json);
        return new Finding(
                signature.kind(),
                json.get("message").text(),
                json.get("thread").text(),
                StackJson.read(json.get("stack")),
                site(json, "freed"),
                site(json, "allocated"),
                json.get("related")
                        .items(site -> new Finding.Site(
                                site.get("thread").text(), site.get("what").text(), StackJson.read(site.get("stack")))),
                signature.detail(),
                StackJson.readStep(json));
    }

    private static Optional<Finding.Site> site(JsonValue finding, String what) {
        return finding.find(what + "By")
                .map(thread -> new Finding.Site(thread.text(), what, StackJson.read(finding.get(what + "At"))));
    }

    private static BrokenInvariant invariant(JsonValue json) {
        return new BrokenInvariant(
                json.get("key").text(),
                json.get("message").text(),
                json.get("thread").text(),
                StackJson.read(json.get("stack")));
    }

    private static Remedy remedy(JsonValue cause) {
        return switch (cause.get("remedy").text()) {
            case "fixed" ->
                new Remedy.Fixed(
                        cause.get("fixes").items(FixJson::read),
                        cause.get("trialRuns").number(0, MOST));
            case "none-catalogued" -> new Remedy.NoneCatalogued();
            case "too-rare" -> new Remedy.TooRare();
            default -> new Remedy.NotTried();
        };
    }
}
