package epsim.upstream.internal.confirm.report;

import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.json.StackJson;
import epsim.upstream.internal.confirm.Confirmation;
import epsim.upstream.internal.confirm.Confirmation.Checked;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.confirm.Verdict;
import epsim.upstream.internal.library.RealFailure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The report for a program. */
public final class ConfirmJson {
    private ConfirmJson() {}

    public static JsonObject of(Confirmation result) {
        JsonObject library = new JsonObject()
                .put("version", result.library().version())
                .put("file", result.library().file().toString())
                .put("checker", result.library().hasAsan() ? "asan" : "valgrind");
        List<JsonObject> findings = Stream.concat(
                        result.findings().stream().map(ConfirmJson::finding),
                        result.differences().stream().map(ConfirmJson::difference))
                .toList();
        JsonObject confirmation = new JsonObject()
                .put("scenario", result.subject().name())
                .put("provider", result.subject().provider())
                .put("modelVersion", result.subject().revision())
                .put("library", library)
                .put("verdict", Words.keyword(result.verdict()))
                .put("runs", result.runs())
                .put("findings", findings)
                .put("notes", result.notes());
        return JsonObject.document().put("confirmations", List.of(confirmation));
    }

    private static JsonObject finding(Checked checked) {
        JsonObject json = new JsonObject()
                .put("kind", checked.finding().kind().keyword())
                .put("verdict", Words.keyword(checked.verdict()))
                .put("sought", checked.sought() || checked.real().isPresent())
                .put("stack", StackJson.write(checked.finding().stack()));
        return withReal(json, checked.real().map(Sighting::failure));
    }

    private static JsonObject difference(Sighting sighting) {
        JsonObject json = new JsonObject()
                .put("kind", sighting.failure().kind().keyword())
                .put("verdict", Words.keyword(Verdict.DIFFERS))
                .put("stack", List.of());
        return withReal(json, Optional.of(sighting.failure()));
    }

    private static JsonObject withReal(JsonObject json, Optional<RealFailure> real) {
        return json.put(
                        "realStack",
                        real.map(RealFailure::stack).orElse(List.of()),
                        function -> new JsonObject().put("function", function))
                .put("realMessage", real.map(RealFailure::message));
    }
}
