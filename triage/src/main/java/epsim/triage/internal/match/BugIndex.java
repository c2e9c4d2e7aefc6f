package epsim.triage.internal.match;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import epsim.core.Finding;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.reports.internal.json.FixJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** The known bugs, and the file that stores them so that triage runs no simulation. */
public record BugIndex(List<KnownBug> bugs) {
    static final String RESOURCE = "/epsim/triage/known-bugs.json";

    /** A stack is one line of the file, so that a diff shows how a change to a model moved it. */
    static final String CALLED_BY = " < ";

    public BugIndex {
        bugs = List.copyOf(bugs);
    }

    /** The index of the bundled scenarios. */
    public static BugIndex bundled() {
        try (InputStream bytes = requireNonNull(BugIndex.class.getResourceAsStream(RESOURCE), RESOURCE)) {
            return read(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static BugIndex read(InputStream bytes) throws IOException {
        return new BugIndex(JsonFile.read(RESOURCE, bytes).get("bugs").items().stream()
                .map(BugIndex::readBug)
                .toList());
    }

    String toJson() {
        return JsonObject.document()
                .put("bugs", bugs.stream().map(BugIndex::write).toList())
                .toJson();
    }

    private static JsonObject write(KnownBug bug) {
        return new JsonObject()
                .put("scenarios", bug.scenarios())
                .put("title", bug.title())
                .put("repository", bug.repository())
                .put("fixes", bug.fixes().stream().map(FixJson::write).toList())
                .put("releases", bug.releases())
                .put("failures", bug.failures().stream().map(BugIndex::write).toList());
    }

    private static JsonObject write(KnownFailure failure) {
        return new JsonObject()
                .put("scenario", failure.scenario())
                .put("kind", failure.kind().keyword())
                .put("stack", String.join(CALLED_BY, failure.stack()))
                .put("freedBy", writeIfAny(failure.freedBy()))
                .put("allocatedBy", writeIfAny(failure.allocatedBy()))
                .put(
                        "related",
                        failure.related().stream()
                                .map(stack -> String.join(CALLED_BY, stack))
                                .toList());
    }

    private static Optional<String> writeIfAny(List<String> stack) {
        return stack.isEmpty() ? Optional.empty() : Optional.of(String.join(CALLED_BY, stack));
    }

    private static KnownBug readBug(JsonValue bug) {
        return new KnownBug(
                bug.get("scenarios").texts(),
                bug.get("title").text(),
                bug.get("repository").text(),
                bug.get("fixes").items().stream().map(FixJson::read).toList(),
                bug.get("releases").texts(),
                bug.get("failures").items().stream().map(BugIndex::readFailure).toList());
    }

    private static KnownFailure readFailure(JsonValue failure) {
        return new KnownFailure(
                failure.get("scenario").text(),
                failure.get("kind").keyword(EnumSet.allOf(Finding.Kind.class)),
                readStack(failure.get("stack")),
                failure.find("freedBy").map(BugIndex::readStack).orElse(List.of()),
                failure.find("allocatedBy").map(BugIndex::readStack).orElse(List.of()),
                failure.get("related").items().stream().map(BugIndex::readStack).toList());
    }

    private static List<String> readStack(JsonValue stack) {
        return Splitter.on(CALLED_BY).omitEmptyStrings().splitToList(stack.text());
    }
}
