package epsim.reports.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import epsim.core.internal.trace.Trace;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Attachment;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.story.Evidence;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** The runs that the viewer can open, each with the means to make it again. A run is known by its position. */
final class RunsJson {
    private final List<JsonObject> runs = new ArrayList<>();

    List<JsonObject> all() {
        return runs;
    }

    /** {@code origin} names the scenario, and the cause or release. */
    int add(CountedFinding counted, String origin, String title) {
        return add(run(counted.trace(), Evidence.of(counted.finding(), counted.trace()), origin, title)
                .put("kind", counted.finding().kind().keyword())
                .put("seed", counted.seed().stream().mapToObj(Long::toString).findFirst())
                .put("command", commandWithoutAttachment(counted))
                .put("attachments", counted.attachments(), RunsJson::attachment));
    }

    int addWithoutFinding(Trace trace, String origin, String title) {
        return add(run(trace, Evidence.in(trace), origin, title).put("attachments", List.of()));
    }

    private int add(JsonObject run) {
        runs.add(run);
        return runs.size() - 1;
    }

    private static JsonObject run(Trace trace, Evidence evidence, String origin, String title) {
        JsonObject run = new JsonObject().put("origin", origin).put("title", title);
        RunJson.of(trace, evidence).forEach(run::put);
        return run;
    }

    /** A command that names the author's copy of an attached file is of no use to a reader. */
    private static Optional<String> commandWithoutAttachment(CountedFinding counted) {
        return Optional.of(counted.replayCommand())
                .filter(command -> !command.isEmpty())
                .filter(command -> counted.attachments().stream().noneMatch(file -> command.contains(file.name())));
    }

    /** The page's strings have their control characters spelt out, and a file must arrive as it is. */
    private static JsonObject attachment(Attachment file) {
        return new JsonObject()
                .put("kind", Words.keyword(file.kind()))
                .put("name", file.name())
                .put("command", file.command())
                .put("base64", Base64.getEncoder().encodeToString(file.content().getBytes(UTF_8)));
    }
}
