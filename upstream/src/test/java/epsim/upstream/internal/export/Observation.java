package epsim.upstream.internal.export;

import com.google.common.collect.Maps;
import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a single-threaded application saw in one run, without what only timing decides: how often it polled or retried,
 * and the order of different operations' completions.
 *
 * @param calls in order, as {@code fi_close(cq) EBUSY}; one that never returned counts as {@code ok}
 * @param completions for each operation, its entries in order
 */
record Observation(List<String> calls, Map<String, List<String>> completions, Ending ending) {
    private static final Pattern CALL = Pattern.compile("(fi_\\w+)\\(([^,)]*).*?\\)(?: = (-?\\d+).*)?");
    private static final Pattern FAILURE_NOTE = Pattern.compile("(fi_\\w+) returns (.*)");
    private static final Pattern COMPLETION =
            Pattern.compile("gets (?:error (\\d+) \\(.*\\)|(?!FI_)(\\w+)) for ([^,]*).*");
    private static final Set<String> POLLS =
            Set.of("fi_cq_read", "fi_cq_sread", "fi_cq_readerr", "fi_eq_read", "fi_eq_readerr");

    /** A model's trace does not show each of these, or shows each retry, so only their failures are listed. */
    private static final Pattern LISTED_IF_FAILED =
            Pattern.compile("fi_(getinfo|ep_bind|av_insert|av_open|eq_open|t?sendv?|t?recv|recvmsg|read)");

    enum Ending {
        PASSED,
        UNEXPECTED_RESULT,
        STUCK,
        /** A crash of the real program; in the model any memory error, after which a real program may do anything. */
        CRASH,
        /** The run says nothing about the library. */
        INVALID
    }

    static Observation ofModel(Trace trace) {
        Recorder seen = new Recorder();
        for (Trace.Entry entry : trace.entries()) {
            if (entry.actor().equals(Symbols.MAIN) && entry.action() instanceof TraceAction.Call call) {
                seen.call(call.text());
            } else if (entry.actor().equals(Symbols.MAIN) && entry.action() instanceof TraceAction.Note note) {
                Matcher failure = FAILURE_NOTE.matcher(note.text());
                if (failure.matches()) {
                    seen.result(failure.group(1), failure.group(2));
                }
                seen.completion(note.text());
            }
        }
        Outcome outcome = trace.outcome();
        if (outcome.findings().stream().anyMatch(Observation::leavesDomainOpen)) {
            seen.call("fi_close(the fabric) = " + Errno.EBUSY.result());
            return seen.end(Ending.UNEXPECTED_RESULT);
        }
        return seen.end(outcome.findings().stream()
                .map(finding -> endingOf(finding.kind()))
                .reduce((first, last) -> last)
                .orElse(outcome.isClean() ? Ending.PASSED : Ending.INVALID));
    }

    static Observation ofProgram(String output) {
        Recorder seen = new Recorder();
        for (String line : output.lines().toList()) {
            // The model's fabric is no object of the application.
            if (line.startsWith("main: ") && !line.endsWith("(the fabric) = 0")) {
                String text = line.replaceFirst("main: (was in )?", "");
                seen.call(text);
                seen.completion(text);
            }
        }
        if (output.contains("round 1: passed")) {
            return seen.end(Ending.PASSED);
        } else if (output.contains("round 1: crashed")) {
            return seen.end(Ending.CRASH);
        } else if (output.contains("round 1: timed out")) {
            return seen.end(Ending.STUCK);
        }
        return seen.end(output.contains("unexpected result") ? Ending.UNEXPECTED_RESULT : Ending.INVALID);
    }

    /** Whether the real run did the same until the call in or after which this one, the model's, ended. */
    boolean leadsTo(Observation real) {
        int last = calls.size() - 1;
        return last >= 0
                && real.calls.size() > last
                && real.calls.subList(0, last).equals(calls.subList(0, last))
                && withoutResult(real.calls.get(last)).equals(withoutResult(calls.get(last)))
                && Maps.difference(completions, real.completions)
                        .entriesDiffering()
                        .isEmpty();
    }

    /** The model has no fabric to close. A real one refuses while it has a domain. */
    private static boolean leavesDomainOpen(Finding finding) {
        return finding.kind() == Finding.Kind.LEAK
                && finding.stack().get(0).function().endsWith("_domain_open");
    }

    private static String withoutResult(String call) {
        return call.substring(0, call.lastIndexOf(' '));
    }

    private static Ending endingOf(Finding.Kind kind) {
        return switch (kind) {
            case LEAK, DATA_RACE -> Ending.PASSED;
            case ASSERTION, CONTRACT -> Ending.UNEXPECTED_RESULT;
            case SPIN, DEADLOCK, HANG -> Ending.STUCK;
            case MISUSE -> Ending.INVALID;
            default -> Ending.CRASH;
        };
    }

    private static final class Recorder {
        private final List<String> calls = new ArrayList<>();
        private final Map<String, List<String>> completions = new TreeMap<>();

        void call(String text) {
            Matcher call = CALL.matcher(text);
            if (!call.matches() || POLLS.contains(call.group(1))) {
                return;
            }
            if (!LISTED_IF_FAILED.matcher(call.group(1)).matches()) {
                calls.add(call.group(1) + "(" + call.group(2) + ") ok");
            }
            if (call.group(3) != null && call.group(3).startsWith("-")) {
                result(call.group(1), Result.spell(Long.parseLong(call.group(3))));
            }
        }

        void result(String function, String error) {
            if (!LISTED_IF_FAILED.matcher(function).matches()) {
                calls.add(withoutResult(calls.remove(calls.size() - 1)) + " " + error);
            } else if (!error.equals("EAGAIN")) {
                calls.add(function + " " + error);
            }
        }

        void completion(String text) {
            Matcher entry = COMPLETION.matcher(text);
            if (entry.matches()) {
                completions
                        .computeIfAbsent(entry.group(3), operation -> new ArrayList<>())
                        .add(entry.group(1) == null ? entry.group(2) : Result.spell(-Long.parseLong(entry.group(1))));
            }
        }

        Observation end(Ending ending) {
            return new Observation(calls, completions, ending);
        }
    }
}
