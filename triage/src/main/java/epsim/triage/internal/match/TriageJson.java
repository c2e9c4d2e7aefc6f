package epsim.triage.internal.match;

import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Words;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.json.FixJson;
import epsim.triage.internal.logs.Incident;
import epsim.triage.internal.logs.LoggedStack;
import epsim.triage.internal.logs.Remarks;
import java.util.List;

/** The answer of triage, for scripts. */
public final class TriageJson {
    private TriageJson() {}

    /** {@code launcher} starts the commands. */
    public static JsonObject render(Triage triage, String launcher) {
        List<JsonObject> stacks = triage.log().incidents().stream()
                .flatMap(incident -> incident.stacks().stream().map(stack -> stack(incident, stack)))
                .toList();
        return JsonObject.document()
                .put("stacks", stacks)
                .put("omittedReports", triage.log().omitted())
                .put(
                        "matches",
                        triage.matches().stream()
                                .map(match -> match(match, launcher))
                                .toList())
                .put("leads", triage.leads().stream().map(TriageJson::lead).toList())
                .put(
                        "mistakes",
                        triage.mistakes().stream().map(TriageJson::mistake).toList())
                .put(
                        "assertions",
                        triage.log().remarks().assertions().stream()
                                .map(TriageJson::assertion)
                                .toList())
                .put(
                        "versions",
                        triage.installed().stream().map(TriageJson::installed).toList())
                .put("namingCommands", triage.namingCommands());
    }

    private static JsonObject lead(Lead lead) {
        UpstreamFix fix = lead.fix();
        List<String> releases = fix.releases().stream().map(Version::toString).toList();
        return new JsonObject()
                .put("commit", fix.commit())
                .put("url", lead.url())
                .put("component", fix.component())
                .put("kind", Words.keyword(fix.kind()))
                .put("summary", fix.summary())
                .put("fixedIn", releases.stream().findFirst())
                .put("releases", releases)
                .put("reason", lead.reason())
                .put("functions", lead.functions());
    }

    private static JsonObject mistake(Mistake mistake) {
        return new JsonObject()
                .put("rule", mistake.rule().id())
                .put("line", mistake.line())
                .put("summary", mistake.rule().sign())
                .put("advice", mistake.rule().advice());
    }

    private static JsonObject assertion(Remarks.Assertion assertion) {
        return new JsonObject()
                .put("line", assertion.line())
                .put("file", assertion.file())
                .put("function", assertion.function())
                .put("expression", assertion.expression());
    }

    private static JsonObject installed(Installed installed) {
        return new JsonObject()
                .put("library", installed.library())
                .put("version", installed.version().toString())
                .put("candidate", installed.candidate())
                .put("line", installed.line().stream().boxed().findFirst());
    }

    private static JsonObject stack(Incident incident, LoggedStack stack) {
        return new JsonObject()
                .put("line", stack.line())
                .put("role", Words.keyword(stack.role()))
                .put("symptom", Observed.of(incident).symptom())
                .put("count", incident.times())
                .put("depth", stack.depth())
                .put("frames", frames(stack.functions()));
    }

    private static JsonObject match(Match match, String launcher) {
        KnownBug bug = match.bug();
        return new JsonObject()
                .put("scenario", bug.scenario())
                .put("confidence", match.confidence())
                .put("fixedIn", bug.releases().stream().findFirst())
                .put("title", bug.title())
                .put("releases", bug.releases())
                .put("fixes", bug.fixes().stream().map(FixJson::write).toList())
                .put("command", bug.command(launcher))
                .put("scenarios", bug.scenarios())
                .put(
                        "evidence",
                        match.evidence().stream()
                                .map(evidence -> evidence(evidence, launcher))
                                .toList());
    }

    private static JsonObject evidence(Resemblance evidence, String launcher) {
        List<JsonObject> stacks = evidence.stacks().stream()
                .map(shared ->
                        new JsonObject().put("line", shared.stack().line()).put("frames", frames(shared.functions())))
                .toList();
        return new JsonObject()
                .put("kind", evidence.failure().kind().keyword())
                .put("doubt", evidence.doubt().map(Resemblance.Doubt::reason))
                .put("command", evidence.failure().command(launcher))
                .put("stacks", stacks);
    }

    private static List<JsonObject> frames(List<String> functions) {
        return functions.stream()
                .map(function -> new JsonObject().put("function", function))
                .toList();
    }
}
