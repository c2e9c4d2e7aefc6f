package epsim.explore.internal.sweep;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import epsim.explore.internal.identity.FailureMode;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.reports.internal.json.StackJson;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A tally in JSON, with all that the report of a sweep needs. */
public final class TallyJson {
    private static final long MOST = Long.MAX_VALUE / 10;

    private TallyJson() {}

    public static JsonObject write(Tally tally) {
        return new JsonObject()
                .put("runs", tally.runs)
                .put("failed", tally.failed)
                .put("inconclusive", tally.inconclusive)
                .put("firstInconclusive", tally.firstInconclusive().map(String::valueOf))
                .put("steps", tally.steps)
                .put("exits", tally.exits)
                .put("closedForApplication", List.copyOf(tally.closedForApplication))
                .put("faultPoints", tally.faultPoints)
                .put("functions", tally.functions.map(TreeSet::new))
                .put(
                        "scheduleHashes",
                        tally.schedules.hashes().stream().map(Long::toHexString).collect(Collectors.joining(" ")))
                .put("sightings", tally.failureModes(), TallyJson::write)
                .put("withFixes", tally.withFixes().map(TallyJson::write));
    }

    public static Tally read(JsonValue json) {
        Tally tally = new Tally();
        tally.runs = json.get("runs").number(0, MOST);
        tally.failed = json.get("failed").number(0, tally.runs);
        tally.inconclusive = json.get("inconclusive").number(0, tally.runs - tally.failed);
        json.find("firstInconclusive").ifPresent(seed -> tally.firstInconclusive = seed.number(0, MOST));
        tally.steps = json.get("steps").number(0, MOST);
        json.get("exits").fields().forEach((reason, runs) -> tally.exits.put(reason, runs.number(1, tally.runs)));
        json.get("faultPoints").fields().forEach((point, struck) -> tally.faultPoints.put(point, struck.flag()));
        tally.functions = json.find("functions").map(names -> ImmutableSet.copyOf(names.texts()));
        json.find("closedForApplication").ifPresent(names -> tally.closedForApplication.addAll(names.texts()));
        JsonValue hashes = json.get("scheduleHashes");
        for (String hash : Splitter.on(' ').omitEmptyStrings().split(hashes.text())) {
            if (!hash.matches("[0-9a-f]{1,14}")) {
                throw hashes.error("must be hexadecimal numbers");
            }
            tally.schedules.addHash(Long.parseLong(hash, 16));
        }
        for (JsonValue seen : json.get("sightings").items()) {
            tally.add(new FailureModeCount(
                    new FailureMode(
                            StackJson.readSignature(seen),
                            seen.find("invariant").map(JsonValue::text),
                            seen.find("phrase").map(JsonValue::text)),
                    seen.get("count").number(1, tally.failed),
                    seen.get("seed").number(0, MOST)));
        }
        json.find("withFixes").map(TallyJson::read).ifPresent(tally::addWithFixes);
        return tally;
    }

    private static JsonObject write(FailureModeCount seen) {
        FailureMode failureMode = seen.failureMode();
        return StackJson.addDetail(new JsonObject(), failureMode.signature())
                .put("kind", failureMode.signature().kind().keyword())
                .put("count", seen.count())
                .put("seed", Long.toString(seen.seed()))
                .put("invariant", failureMode.invariant())
                .put("phrase", failureMode.phrase())
                .put("stack", StackJson.write(failureMode.signature().stack()));
    }
}
