package epsim.upstream.internal.record.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import epsim.core.Finding;
import epsim.formats.internal.text.Printable;
import epsim.formats.internal.text.Words;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Allowance;
import epsim.scenarios.internal.language.Expectation;
import epsim.scenarios.internal.language.Limits;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import epsim.upstream.internal.record.draft.Outline;
import epsim.upstream.internal.record.history.Detail;
import epsim.upstream.internal.record.history.History;
import epsim.upstream.internal.record.history.Selection;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Callers;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.ProcessLog;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The scenario file of one process.
 *
 * @param notes what a user should know of it. They are at its top too
 */
public record Transcript(String text, List<String> notes) {
    /** The most detail is shown that fits in so many lines, and that a run plays quickly. */
    private static final int READABLE_LINES = 150;

    private static final int QUICK_OPERATIONS = 256;

    /** Beyond these, objects, threads and peers that are alike are left out too. */
    private static final int MOST_LINES = 1000;

    private static final int MOST_CALLS = 3000;

    private static final int COMMENT_WIDTH = 116;

    /** No provider can end such a wait, so it would fail on every release and hide those that have a bug. */
    private static final Allowance DEAD_SENDER = new Allowance.Described(new Expectation.Failure(
            Finding.Kind.HANG, List.of(), Optional.of("a receive whose sender has died"), List.of()));

    private static final String DEAD_SENDER_NOTE =
            "'allow' tolerates an endless wait for a dead peer's message. If the program gives up, give that 'wait' a"
                    + " 'timeout'.";

    /** Empty if the process opened nothing that has a step. */
    public static Optional<Transcript> of(ProcessLog log, Callers callers, Providers providers) {
        History history = new History(log);
        List<Transcript> tried = new ArrayList<>();
        for (Detail detail : Iterables.concat(Detail.SHORTENED, Detail.THINNED)) {
            if (Detail.THINNED.contains(detail) && tried.stream().anyMatch(it -> it.lines() <= MOST_LINES)) {
                break;
            }
            Selection selection = new Selection(history, detail);
            if (selection.size() == 0) {
                return Optional.empty();
            }
            boolean quick = selection.operations().size() <= QUICK_OPERATIONS || detail.repeats() <= 2;
            Optional<Transcript> written =
                    quick && selection.size() <= MOST_CALLS ? write(selection, callers, providers) : Optional.empty();
            if (written.filter(it -> it.lines() <= READABLE_LINES).isPresent()) {
                return written;
            }
            written.ifPresent(tried::add);
        }
        // None is short, so detail is given up only where that halves the file.
        long shortest = tried.stream().mapToLong(Transcript::lines).min().orElse(0);
        return tried.stream()
                .filter(it -> it.lines() < 2 * shortest)
                .findFirst()
                .or(() -> of(log.cutAfter(log.entries().size() / 2), callers, providers));
    }

    public long lines() {
        return text.lines().count();
    }

    /** Empty if it is past the limits of a scenario. */
    private static Optional<Transcript> write(Selection selection, Callers callers, Providers providers) {
        History history = selection.history;
        ProcessLog log = history.log;
        Target target = Target.of(history, selection.things().anyMatch(it -> it.opened.has(Flag.CONNECTS)), providers);
        Outline outline = Outline.of(selection);
        Script script = new Script(outline, callers, log.routines());
        boolean receives = outline.all().anyMatch(draft -> draft.is(StepKind.PEER_SEND));
        String rank = log.rank().isPresent() ? ", rank " + log.rank().getAsInt() : "";
        Scenario scenario = script.build(Scenario.builder(target.provider())
                .version(target.version())
                .allow(receives ? List.of(DEAD_SENDER) : List.of())
                .title("A recording of " + Printable.of(log.program()) + rank));
        List<String> notes = Streams.concat(
                        history.omissions.sentences().stream(),
                        target.notes().stream(),
                        notesOn(selection),
                        receives ? Stream.of(DEAD_SENDER_NOTE) : Stream.<String>empty(),
                        script.nodes()
                                .flatMap(node -> node.remarks().stream())
                                .distinct()
                                .sorted()
                                .flatMap(remark -> remark.explanation().stream()))
                .toList();
        IdentityHashMap<Step, String> comments = new IdentityHashMap<>();
        script.nodes().forEach(node -> comments.put(node.step(), node.comment()));
        List<String> heading =
                notes.stream().flatMap(note -> wrapped(note).stream()).toList();
        String text = ScenarioWriter.write(scenario, heading, step -> comments.getOrDefault(step, ""));
        boolean fits = text.getBytes(UTF_8).length <= Limits.FILE_BYTES
                && Steps.of(scenario).size() <= Limits.STEPS
                && scenario.threads().stream()
                                .mapToInt(Scenario.ThreadSpec::copies)
                                .sum()
                        <= Limits.THREADS;
        return fits ? Optional.of(new Transcript(text, notes)) : Optional.empty();
    }

    private static Stream<String> notesOn(Selection selection) {
        ProcessLog log = selection.history.log;
        long leftOut = log.leftOut() + selection.callsLeftOut();
        List<String> notes = new ArrayList<>();
        if (leftOut > 0) {
            notes.add("Loops are shortened: " + Words.count(leftOut, "call") + " like those shown "
                    + (leftOut == 1 ? "is" : "are") + " left out.");
        }
        if (selection.renumbersTags()) {
            notes.add("Tags are renumbered, with one for each place in the program.");
        }
        if (selection.operations().stream()
                .anyMatch(it -> it.tookMessage()
                        && it.completion().filter(read -> read.has(Flag.SIZED)).isEmpty())) {
            notes.add("The program's completions have no lengths, so the sizes of the peers' messages are guessed from"
                    + " its sends.");
        }
        if (selection.omitsEq()) {
            notes.add("An EQ that serves no connection is left out.");
        }
        if (selection.things().anyMatch(Thing::hadOverlap)) {
            notes.add(
                    "Two threads were in calls at once that the domain's threading level forbids. That is a bug in the"
                            + " program.");
        }
        if (log.cutShort()) {
            notes.add("The program went on beyond what a recording can hold. This is only its beginning.");
        }
        return notes.stream();
    }

    private static List<String> wrapped(String note) {
        return Pattern.compile("\\S.{0," + COMMENT_WIDTH + "}(?= |$)|\\S+")
                .matcher(note)
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
