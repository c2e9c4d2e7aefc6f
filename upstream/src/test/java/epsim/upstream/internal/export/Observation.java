package epsim.upstream.internal.export;

import com.google.common.collect.Sets;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Outcome;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an application saw in one run, without how often it polled or retried, which thread got a completion, and the
 * order of different operations' completions.
 *
 * @param calls for each thread, in order, as {@code fi_close(cq) EBUSY}; one that never returned counts as {@code ok}
 * @param completions for each operation, its entries in order
 * @param place the innermost functions of a crash; none for a program that is not steered, or a stripped library
 */
record Observation(
        Map<String, List<String>> calls, Map<String, List<String>> completions, Ending ending, List<String> place) {
    /** The compiler inlines some of the model's functions, so the model's place has more than the library's. */
    private static final int MODEL_FRAMES = 5;

    private static final int REAL_FRAMES = 2;

    /** A slot that is released twice is noticed only at the next switch point, which may be some calls deeper. */
    private static final int FRAMES_AFTER_RELEASE = 5;

    private static final Pattern FRAME = Pattern.compile("^#\\d+ +\\S+ in (?!fi_)(\\w+)", Pattern.MULTILINE);
    private static final Pattern LINE = Pattern.compile("(\\S+): (?:was in )?(.*)");
    private static final Pattern CALL = Pattern.compile("(fi_\\w+)\\((?:[^,)]*\\.)?([^,)]*).*?\\)(?: = (-?\\d+).*)?");
    private static final Pattern FAILURE_NOTE = Pattern.compile("(fi_\\w+) returns (.*)");

    /** Also an error of a connection. Only the program says which thread owns its endpoint. */
    private static final Pattern COMPLETION =
            Pattern.compile("gets (?:error (\\d+) \\(.*\\)|(?!FI_)(\\w+)) for (?:\\S+\\.(?=ep\\d))?([^,]*).*");

    private static final Set<String> POLLS = Set.of(
            "fi_cq_read",
            "fi_cq_sread",
            "fi_cq_readerr",
            "fi_eq_read",
            "fi_eq_readerr",
            "fi_cntr_read",
            "fi_cntr_readerr");

    /** A model's trace does not show each of these, or shows each retry, so only their failures are listed. */
    private static final Pattern LISTED_IF_FAILED =
            Pattern.compile("fi_(getinfo|p?ep_bind|av_insert|av_open|eq_open|t?(send|recv|inject)\\w*|write\\w*|read)");

    /** How a run ends, and what the program then prints. The first that is printed counts. */
    enum Ending {
        /** The provider broke the contract: wrong bytes, or a close that it had to refuse. */
        BREACH("wrong bytes in |FAILURE contract"),
        UNEXPECTED_RESULT("unexpected result \\S+ of (?!closing the fabric)"),
        STUCK("round 1: timed out|FAILURE (hang|deadlock|spin)"),
        /** The provider gives up, for want of an EQ. glibc does the same when it finds its heap damaged. */
        ABORT("round 1: crashed: Aborted|FAILURE assertion"),
        /** A crash of the real program; in the model any memory error, after which a real program may do anything. */
        CRASH("round 1: crashed|FAILURE "),
        /** Whether the fabric closes after that counts as a call. */
        PASSED("round 1: passed|of closing the fabric"),
        /** The run says nothing about the library. */
        INVALID("");

        private final Pattern sign;

        Ending(String sign) {
            this.sign = Pattern.compile(sign);
        }

        static Ending in(String output) {
            return Arrays.stream(values())
                    .filter(ending -> ending.sign.matcher(output).find())
                    .findFirst()
                    .orElseThrow();
        }
    }

    static Observation ofModel(Trace trace) {
        Recorder seen = new Recorder();
        for (Trace.Entry entry : trace.entries()) {
            if (entry.action() instanceof TraceAction.Call call) {
                seen.call(entry.actor(), call.text());
            } else if (entry.action() instanceof TraceAction.Note note) {
                Matcher failure = FAILURE_NOTE.matcher(note.text());
                if (failure.matches()) {
                    seen.result(entry.actor(), failure.group(1), failure.group(2));
                }
                seen.completion(note.text());
            }
        }
        Outcome outcome = trace.outcome();
        if (outcome.findings().stream().anyMatch(Observation::leavesDomainOpen)) {
            seen.call(Symbols.MAIN, "fi_close(the fabric) = " + Errno.EBUSY.result());
        }
        List<String> place = outcome.findings().stream()
                .filter(finding -> endingOf(finding) == Ending.CRASH)
                .flatMap(finding -> finding.stack().stream().limit(MODEL_FRAMES))
                .map(Frame::function)
                .toList();
        return seen.end(
                place,
                outcome.findings().stream()
                        .map(Observation::endingOf)
                        .reduce((first, last) -> last)
                        .orElse(
                                outcome.exitReason().isPresent()
                                        ? Ending.ABORT
                                        : outcome.isClean() ? Ending.PASSED : Ending.INVALID));
    }

    static Observation ofProgram(String output) {
        Recorder seen = new Recorder();
        for (String text : output.lines().toList()) {
            Matcher line = LINE.matcher(text);
            // The model's fabric is no object of the application.
            if (line.matches() && !text.endsWith("(the fabric) = 0")) {
                seen.call(line.group(1), line.group(2));
                seen.completion(line.group(2));
            }
        }
        Ending ending = Ending.in(output);
        return seen.end(
                FRAME.matcher(ending == Ending.CRASH ? firstStackIn(output) : "")
                        .results()
                        .limit(output.contains("a slot of a pool") ? FRAMES_AFTER_RELEASE : REAL_FRAMES)
                        .map(frame -> frame.group(1))
                        .toList(),
                ending);
    }

    /** The stack of the free comes after it. */
    private static String firstStackIn(String output) {
        return output.substring(Math.max(0, output.indexOf("FAILURE "))).split("\n\n", 2)[0];
    }

    List<String> callsOf(String thread) {
        return calls.getOrDefault(thread, List.of());
    }

    List<String> completionsOf(String operation) {
        return completions.getOrDefault(operation, List.of());
    }

    /**
     * Whether the real run did the same up to each thread's last call in this one, the model's, which was cut short.
     * That call may not have returned, so neither its result nor its absence counts.
     */
    boolean leadsTo(Observation real) {
        return calls.keySet().stream().allMatch(thread -> begins(callsOf(thread), real.callsOf(thread)))
                && Sets.intersection(completions.keySet(), real.completions.keySet()).stream()
                        .allMatch(operation -> completionsOf(operation)
                                .get(0)
                                .equals(real.completionsOf(operation).get(0)));
    }

    private static boolean begins(List<String> model, List<String> real) {
        int last = model.size() - 1;
        return real.size() >= last
                && real.subList(0, last).equals(model.subList(0, last))
                && (real.size() == last || withoutResult(real.get(last)).equals(withoutResult(model.get(last))));
    }

    /** Whether a thread made more calls than in the other run. */
    boolean goesBeyond(Observation other) {
        return calls.keySet().stream()
                .anyMatch(
                        thread -> callsOf(thread).size() > other.callsOf(thread).size());
    }

    /** Whether this crash, the library's, is in a function of the model's, as far as that is known. */
    boolean mayBeAtPlaceOf(Observation model) {
        return place.isEmpty() || !Collections.disjoint(place, model.place);
    }

    List<Observation> endingAlike(List<Observation> runs) {
        return runs.stream()
                .filter(run -> run.ending == ending && mayBeAtPlaceOf(run))
                .toList();
    }

    /** The threads and operations that are as here in none of these runs, of which there must be one. */
    List<String> partsMissingFrom(List<Observation> runs) {
        return Stream.concat(missing(runs, Observation::calls), missing(runs, Observation::completions))
                .toList();
    }

    private Stream<String> missing(List<Observation> runs, Function<Observation, Map<String, List<String>>> parts) {
        Map<String, List<String>> own = parts.apply(this);
        return Sets.union(own.keySet(), parts.apply(runs.get(0)).keySet()).stream()
                .filter(name -> runs.stream()
                        .noneMatch(run -> Objects.equals(parts.apply(run).get(name), own.get(name))))
                .map(name -> part(name, own.getOrDefault(name, List.of())));
    }

    static String part(String name, List<String> seen) {
        return name + " " + seen;
    }

    /** Whether each thread and each operation begins as here in one of these runs. */
    boolean beginsPartsOf(List<Observation> runs) {
        return begin(runs, Observation::calls) && begin(runs, Observation::completions);
    }

    private boolean begin(List<Observation> runs, Function<Observation, Map<String, List<String>>> parts) {
        return parts.apply(this).entrySet().stream()
                .allMatch(own -> runs.stream()
                        .map(run -> parts.apply(run).getOrDefault(own.getKey(), List.of()))
                        .anyMatch(other -> Collections.indexOfSubList(other, own.getValue()) == 0));
    }

    /** The model has no fabric to close. A real one refuses while it has a domain. */
    private static boolean leavesDomainOpen(Finding finding) {
        return finding.kind() == Finding.Kind.LEAK
                && finding.stack().get(0).function().endsWith("_domain_open");
    }

    private static String withoutResult(String call) {
        return call.substring(0, call.lastIndexOf(' '));
    }

    private static Ending endingOf(Finding finding) {
        return switch (finding.kind()) {
            case LEAK, DATA_RACE -> Ending.PASSED;
            case ASSERTION -> Ending.UNEXPECTED_RESULT;
            case CONTRACT -> Ending.BREACH;
            case SPIN, DEADLOCK, HANG -> Ending.STUCK;
            case MISUSE -> Ending.INVALID;
            default -> Ending.CRASH;
        };
    }

    private static final class Recorder {
        private final Map<String, List<String>> calls = new TreeMap<>();
        private final Map<String, List<String>> completions = new TreeMap<>();

        void call(String thread, String text) {
            Matcher call = CALL.matcher(text);
            if (!call.matches() || POLLS.contains(call.group(1))) {
                return;
            }
            if (!LISTED_IF_FAILED.matcher(call.group(1)).matches()) {
                listOf(calls, thread).add(call.group(1) + "(" + call.group(2) + ") ok");
            }
            if (call.group(3) != null && call.group(3).startsWith("-")) {
                result(thread, call.group(1), Result.spell(Long.parseLong(call.group(3))));
            }
        }

        void result(String thread, String function, String error) {
            if (!LISTED_IF_FAILED.matcher(function).matches()) {
                List<String> made = listOf(calls, thread);
                made.add(withoutResult(made.remove(made.size() - 1)) + " " + error);
            } else if (!error.equals("EAGAIN")) {
                listOf(calls, thread).add(function + " " + error);
            }
        }

        void completion(String text) {
            Matcher entry = COMPLETION.matcher(text);
            if (text.startsWith("gets the remote CQ data")) {
                listOf(completions, "peers' writes").add("data");
            }
            if (entry.matches()) {
                listOf(completions, entry.group(3))
                        .add(entry.group(1) == null ? entry.group(2) : Result.spell(-Long.parseLong(entry.group(1))));
            }
        }

        private static List<String> listOf(Map<String, List<String>> lists, String key) {
            return lists.computeIfAbsent(key, unused -> new ArrayList<>());
        }

        Observation end(List<String> place, Ending ending) {
            return new Observation(calls, completions, ending, place);
        }
    }
}
