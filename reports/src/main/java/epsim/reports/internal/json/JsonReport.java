package epsim.reports.internal.json;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Departure;
import epsim.reports.internal.result.Reach;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.result.VersionsResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Results as JSON. The names of the fields are a contract. */
public final class JsonReport {
    private JsonReport() {}

    /** The report of {@code run}, {@code replay}, {@code prove} and {@code hunt}. */
    public static JsonObject of(List<ScenarioResult> results) {
        return JsonObject.document().put("scenarios", results, JsonReport::scenario);
    }

    public static JsonObject of(VersionsResult versions) {
        return JsonObject.document()
                .put("name", versions.subject().name())
                .put("provider", versions.subject().provider())
                .put("releases", versions.rows(), JsonReport::release)
                .put("failures", versions.failures(), JsonReport::failure);
    }

    private static JsonObject release(VersionsResult.Row row) {
        return new JsonObject()
                .put("version", row.release())
                .put("covered", row.isCovered())
                .put("cannotRun", row.obstacle())
                .put("verdict", row.result().map(result -> result.verdict().keyword()))
                .put("changes", row.changes())
                .put("result", row.result().map(JsonReport::scenario));
    }

    private static JsonObject failure(VersionsResult.Failure failure) {
        JsonObject json = new JsonObject()
                .put("headline", failure.headline())
                .put("releases", failure.releases())
                .put("firstWithout", failure.firstWithout());
        return withRemedy(json, failure.remedy());
    }

    private static JsonObject scenario(ScenarioResult result) {
        Subject subject = result.subject();
        Counts counts = result.counts();
        List<JsonObject> findings = Stream.of(false, true)
                .flatMap(known -> result.findings(known).stream()
                        .map(counted ->
                                finding(counted).put("known", result.gate().map(unused -> known))))
                .toList();
        return new JsonObject()
                .put("name", subject.name())
                .put("title", unlessEmpty(subject.title()))
                .put("provider", subject.provider())
                .put("version", subject.version())
                .put("revision", subject.revision())
                .put("withFixes", subject.withFixes())
                .put("withoutFixes", subject.withoutFixes())
                .put("unmodelledFixes", subject.unmodelledFixes())
                .put(
                        "departures",
                        subject.departures().stream().map(JsonReport::departure).toList())
                .put("closedForApplication", counts.closedForApplication().asList())
                .put("verdict", result.verdict().keyword())
                .put("passed", result.passed())
                .put("gate", result.gate().map(unused -> GateJson.write(result)))
                .put("runs", counts.runs())
                .put("cleanRuns", counts.clean())
                .put("failedRuns", counts.failed())
                .put("inconclusiveRuns", counts.inconclusive())
                .put("exits", counts.exits())
                .put("search", search(result.search()))
                .put("unmetExpectations", result.unmetExpectations())
                .put("notSeenInTime", result.explaining().notSeenInTime())
                .put("causes", result.causes(), cause -> cause(cause, result.findingIndices(cause)))
                .put("findings", findings)
                .put("reach", result.reach().map(JsonReport::reach));
    }

    private static JsonObject departure(Departure departure) {
        return new JsonObject()
                .put("setting", departure.setting())
                .put("value", departure.value())
                .put("real", departure.real());
    }

    private static JsonObject search(Search search) {
        if (search instanceof Search.Sweep sweep) {
            return new JsonObject()
                    .put("kind", "sweep")
                    .put("firstSeed", Long.toString(sweep.firstSeed()))
                    .put("nextSeed", Long.toString(sweep.nextSeed()))
                    .put("shard", sweep.shard().map(Search.Shard::toString))
                    .put("ending", Words.keyword(sweep.ending()));
        }
        if (search instanceof Search.Proof proof) {
            return new JsonObject()
                    .put("kind", "proof")
                    .put("scope", proof.scope())
                    .put("cutShort", proof.cutShort())
                    .put("finishedPreemptions", proof.finishedPreemptions());
        }
        Search.Replayed replayed = (Search.Replayed) search;
        Outcome outcome = replayed.trace().outcome();
        return new JsonObject()
                .put("kind", "replay")
                .put("of", replayed.what())
                .put("steps", outcome.steps())
                .put("scheduleHash", Long.toHexString(outcome.scheduleHash()))
                .put("divergence", replayed.divergence())
                .put(
                        "searchedAgain",
                        replayed.again()
                                .map(again -> new JsonObject()
                                        .put("runs", again.runs())
                                        .put("found", again.found())
                                        .put("guided", again.guided())));
    }

    private static JsonObject cause(Cause cause, List<Integer> indices) {

        JsonObject json = new JsonObject()
                .put("headline", cause.headline())
                .put("count", cause.count())
                .put("expected", cause.expected())
                .put("brokenInvariant", cause.brokenInvariant().map(JsonReport::invariant));
        return withRemedy(GateJson.withStanding(json, cause), cause.remedy()).put("findingIndices", indices);
    }

    private static JsonObject invariant(BrokenInvariant invariant) {
        return new JsonObject()
                .put("key", invariant.key())
                .put("message", invariant.message())
                .put("thread", invariant.thread())
                .put("stack", StackJson.write(invariant.stack()));
    }

    private static JsonObject withRemedy(JsonObject json, Remedy remedy) {
        if (remedy instanceof Remedy.Fixed fixed) {
            return json.put("remedy", "fixed")
                    .put("fixes", fixed.fixes(), FixJson::write)
                    .put("trialRuns", fixed.runs());
        }
        if (remedy instanceof Remedy.NoneCatalogued) {
            return json.put("remedy", "none-catalogued");
        }
        return json.put("remedy", remedy instanceof Remedy.TooRare ? "too-rare" : "not-tried");
    }

    private static JsonObject finding(CountedFinding counted) {
        Finding finding = counted.finding();
        return StackJson.addDetail(new JsonObject().put("kind", finding.kind().keyword()), finding.signature())
                .put("count", counted.count())
                .put("seed", counted.seed().stream().mapToObj(Long::toString).findFirst())
                .put("message", finding.message())
                .put("thread", finding.thread())
                .put("step", finding.step().map(StackJson::write))
                .put("replayFile", counted.replayFile().map(Path::toString))
                .put("replayCommand", unlessEmpty(counted.replayCommand()))
                .put("shrinkCommand", counted.shrinkCommand())
                .put("stack", StackJson.write(finding.stack()))
                .put("freedBy", finding.freedAt().map(Finding.Site::thread))
                .put("freedAt", stackOf(finding.freedAt()))
                .put("allocatedBy", finding.allocatedAt().map(Finding.Site::thread))
                .put("allocatedAt", stackOf(finding.allocatedAt()))
                .put("related", finding.related(), JsonReport::site);
    }

    private static List<JsonObject> stackOf(Optional<Finding.Site> site) {
        return StackJson.write(site.map(Finding.Site::stack).orElse(List.of()));
    }

    private static JsonObject site(Finding.Site site) {
        return new JsonObject()
                .put("thread", site.thread())
                .put("what", site.what())
                .put("stack", StackJson.write(site.stack()));
    }

    private static JsonObject reach(Reach reach) {
        return new JsonObject()
                .put("distinctSchedules", reach.distinctSchedules())
                .put("exact", reach.exact())
                .put("faultPointsNeverReached", reach.faultPointsNeverReached())
                .put("faultPointsNeverFailed", reach.faultPointsNeverFailed())
                .put("functionsModelled", reach.functions().map(Reach.Functions::modelled))
                .put("functionsNeverReached", reach.functions().map(Reach.Functions::neverReached));
    }

    private static Optional<String> unlessEmpty(String text) {
        return Optional.of(text).filter(present -> !present.isEmpty());
    }
}
