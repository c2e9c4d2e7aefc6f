package epsim.upstream.internal.drift;

import epsim.core.Frame;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.ModelledFunctions;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.UpstreamFixes;
import epsim.reports.internal.json.StackJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How far upstream has moved from a model.
 *
 * @param commits oldest first, each with the modelled functions whose code it changed
 * @param gone the functions that their file had at the pin and has no longer
 * @param unwatched those that their file did not have at the pin: older code, another project's, or made by a macro
 * @param unlisted the commits that read like lifecycle fixes and are not in the library's list, oldest first
 */
public record Drift(
        String provider,
        String pin,
        String head,
        int watched,
        Map<Commit, List<String>> commits,
        List<Frame> gone,
        List<Frame> unwatched,
        List<UpstreamFix> unlisted) {

    private static final int MOST_NAMED = 12;

    /** An upstream commit. */
    public record Commit(String hash, String date, String subject) {}

    /**
     * Compares a checkout's {@code HEAD} with the model's pin, or with {@code since}. A change to comments or spacing
     * does not count.
     */
    public static Drift of(Provider provider, Catalogue catalogue, Path source, Optional<String> since) {
        if (since.isEmpty() && catalogue.repository().isEmpty()) {
            throw new BadInputException(
                    provider.name() + " has no catalogue, and so no pin. Name a commit with --since.");
        }
        Checkout checkout = new Checkout(source);
        String pin = since.orElse(catalogue.main());
        String from = checkout.resolve(pin)
                .or(() -> checkout.resolve("v" + pin))
                .orElseThrow(() -> new BadInputException(source + " does not have " + pin
                        + ". It must be a full clone of " + catalogue.repository() + ", with its tags."));
        String head = checkout.resolve("HEAD")
                .orElseThrow(() -> new BadInputException(source + " has no HEAD. Check out a branch."));
        List<Frame> modelled = ModelledFunctions.of(provider.getClass());
        List<Frame> watched = presentAt(checkout, from, modelled);
        if (watched.isEmpty()) {
            throw new BadInputException(
                    "none of the functions that " + provider.name() + " models is in " + source + " at " + pin + ".");
        }
        List<Frame> kept = presentAt(checkout, head, watched);
        return new Drift(
                provider.name(),
                pin,
                head,
                watched.size(),
                commits(checkout, from, head, watched),
                minus(watched, kept),
                minus(modelled, watched),
                UpstreamFixes.of(catalogue.repository())
                        .map(listed -> FixHistory.unlisted(
                                checkout,
                                listed,
                                since.isPresent()
                                        ? from
                                        : checkout.resolve(listed.through()).orElse(from)))
                        .orElse(List.of()));
    }

    private static List<Frame> presentAt(Checkout checkout, String commit, List<Frame> functions) {
        Map<String, CSource> sources = new HashMap<>();
        checkout.files(commit, files(functions)).forEach((file, lines) -> sources.put(file, new CSource(lines)));
        return functions.stream()
                .filter(frame -> {
                    CSource source = sources.get(frame.file());
                    return source != null && !source.codeOf(frame.function()).isEmpty();
                })
                .toList();
    }

    private static Map<Commit, List<String>> commits(Checkout checkout, String from, String to, List<Frame> watched) {
        Map<Commit, List<String>> commits = new LinkedHashMap<>();
        checkout.forEachEdit(from, to, files(watched), edit -> {
            CSource before = new CSource(edit.before());
            CSource after = new CSource(edit.after());
            watched.stream()
                    .filter(frame -> frame.file().equals(edit.file()))
                    .map(Frame::function)
                    .filter(function -> !before.codeOf(function).equals(after.codeOf(function)))
                    .forEach(function -> commits.computeIfAbsent(edit.commit(), unused -> new ArrayList<>())
                            .add(function));
        });
        return commits;
    }

    /** Only paths inside the repository; a system header is not upstream's. */
    private static List<String> files(List<Frame> functions) {
        return functions.stream()
                .map(Frame::file)
                .filter(file -> file.matches("\\w.*"))
                .distinct()
                .toList();
    }

    private static List<Frame> minus(List<Frame> all, List<Frame> some) {
        return all.stream().filter(frame -> !some.contains(frame)).toList();
    }

    public String toText() {
        Page page = new Page();
        page.paragraph(
                0,
                provider + ": from " + pin + " to " + head + ", " + Words.count(commits.size(), "commit")
                        + " changed any of " + Words.count(watched, "modelled function") + ".");
        commits.forEach((commit, functions) -> {
            page.line(2, commit.hash() + "  " + commit.date() + "  " + commit.subject());
            page.paragraph(6, String.join(", ", functions));
        });
        if (!gone.isEmpty()) {
            page.line(0, "No longer in their file:");
            page.table(
                    2,
                    gone.stream()
                            .map(frame -> List.of(frame.function(), frame.file()))
                            .toList());
        }
        if (!unwatched.isEmpty()) {
            page.paragraph(
                    0,
                    "Not watched, since their file did not define them at " + pin + ": "
                            + Words.some(unwatched.stream().map(Frame::function).toList(), MOST_NAMED) + ".");
        }
        if (!unlisted.isEmpty()) {
            page.line(0, "Not in the list of upstream fixes, though they read like lifecycle fixes:");
            page.table(
                    2,
                    unlisted.stream()
                            .map(fix -> List.of(fix.commit(), Words.keyword(fix.kind()), fix.summary()))
                            .toList());
        }
        return page.toString();
    }

    public JsonObject toJson() {
        return JsonObject.document()
                .put("provider", provider)
                .put("pin", pin)
                .put("head", head)
                .put(
                        "commits",
                        commits.entrySet().stream()
                                .map(entry -> new JsonObject()
                                        .put("commit", entry.getKey().hash())
                                        .put("date", entry.getKey().date())
                                        .put("subject", entry.getKey().subject())
                                        .put("functions", entry.getValue()))
                                .toList())
                .put("gone", StackJson.write(gone))
                .put("unwatched", StackJson.write(unwatched))
                .put(
                        "unlisted",
                        unlisted.stream()
                                .map(fix -> new JsonObject()
                                        .put("commit", fix.commit())
                                        .put("kind", Words.keyword(fix.kind()))
                                        .put("subject", fix.summary())
                                        .put("functions", fix.functions()))
                                .toList());
    }
}
