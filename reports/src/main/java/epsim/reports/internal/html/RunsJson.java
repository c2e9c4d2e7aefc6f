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
import java.util.function.Supplier;

/** The runs that the viewer can open, each with the means to make it again. A run is known by its position. */
final class RunsJson {
    /** The runs of a page share this many trace entries evenly. A run that needs more is cut to an excerpt. */
    private static final int PAGE_ENTRIES = 200_000;

    /** An excerpt of a shorter run would save little. */
    private static final int LEAST_SHARE = 20_000;

    private final List<Run> runs = new ArrayList<>();

    private record Run(JsonObject about, Trace trace, Supplier<Evidence> evidence) {}

    /** The data of a page: {@code results} under {@code name}, and the runs that they refer to. */
    String pageWith(String name, Object results) {
        int share = Math.max(LEAST_SHARE, PAGE_ENTRIES / Math.max(1, runs.size()));
        return new JsonObject()
                .put(name, results)
                .put(
                        "runs",
                        runs,
                        run -> RunJson.addTo(
                                run.about(), run.trace(), run.evidence().get(), share))
                .toPageJson();
    }

    /** {@code origin} names the scenario, and the cause or release. */
    int add(CountedFinding counted, String origin, String title) {
        JsonObject about = about(origin, title, counted.attachments())
                .put("kind", counted.finding().kind().keyword())
                .put("seed", counted.seed().stream().mapToObj(Long::toString).findFirst())
                .put("command", commandWithoutAttachment(counted));
        return add(new Run(about, counted.trace(), () -> Evidence.of(counted.finding(), counted.trace())));
    }

    int addWithoutFinding(Trace trace, String origin, String title) {
        return add(new Run(about(origin, title, List.of()), trace, () -> Evidence.in(trace)));
    }

    private int add(Run run) {
        runs.add(run);
        return runs.size() - 1;
    }

    private static JsonObject about(String origin, String title, List<Attachment> attachments) {
        return new JsonObject()
                .put("origin", origin)
                .put("title", title)
                .put("attachments", attachments, RunsJson::attachment);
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
