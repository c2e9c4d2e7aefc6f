package epsim.upstream.internal.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import epsim.core.Finding.Kind;
import epsim.formats.internal.text.Words;
import epsim.triage.internal.logs.CrashLog;
import epsim.triage.internal.logs.LoggedStack;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the failure in what a steered program printed. Triage's parser reads the stacks. */
final class FailureReader {
    private static final Pattern FIRST = Pattern.compile(
            "^(?:steering: FAILURE (?<own>\\S+)"
                    + "|==\\d+== ?(?:ERROR: AddressSanitizer: (?<asan>.*)"
                    + "|(?<valgrind>(?:Invalid |Jump to the invalid |Syscall param ).*))"
                    + "|(?<result>\\S+: unexpected result .*)"
                    + "|(?<bytes>\\S+: wrong bytes in .*))$",
            Pattern.MULTILINE);
    private static final Pattern LEAK = Pattern.compile(
            "^==\\d+== (.* definitely lost) in loss record.*\\R(?:==\\d+==  .*\\R)+", Pattern.MULTILINE);
    private static final Pattern STUCK = Pattern.compile("^steering: (.* is stuck after .*)$", Pattern.MULTILINE);
    private static final Pattern ADDRESS =
            Pattern.compile("^==\\d+==  (Address 0x\\p{XDigit}+ .*)$", Pattern.MULTILINE);
    private static final Pattern END_OF_REPORT = Pattern.compile("^==\\d+== $", Pattern.MULTILINE);
    private static final Pattern NEAR_NULL = Pattern.compile("(?i)address 0x0*\\p{XDigit}{1,4} ");

    private final Set<String> functions;

    private FailureReader(Set<String> functions) {
        this.functions = functions;
    }

    /** The first failure, since all later ones may be its effects. If there is none, the leaks inside the library. */
    static List<RealFailure> read(String log, Set<String> functions) {
        FailureReader reader = new FailureReader(functions);
        Matcher first = FIRST.matcher(log);
        if (first.find()) {
            return List.of(reader.failure(first, log.substring(first.start())));
        }
        return LEAK.matcher(log)
                .results()
                .map(leak -> reader.located(Kind.LEAK, leak.group(1), leak.group()))
                .filter(leak -> !leak.stack().isEmpty())
                .toList();
    }

    private RealFailure failure(Matcher first, String report) {
        if (first.group("own") != null) {
            return seenByScheduler(
                    Words.constant(first.group("own"), EnumSet.allOf(Kind.class))
                            .orElseThrow(),
                    report);
        }
        if (first.group("asan") != null) {
            return located(
                    asanKind(first.group("asan")), first.group("asan").replaceFirst(" (at|\\()pc .*", ""), report);
        }
        if (first.group("valgrind") != null) {
            String error = END_OF_REPORT.split(report, 2)[0];
            String message = first.group("valgrind")
                    + firstMatch(ADDRESS, error).map(address -> ". " + address).orElse("");
            return located(valgrindKind(message), message, error);
        }
        Kind kind = first.group("result") != null ? Kind.ASSERTION : Kind.CONTRACT;
        return new RealFailure(kind, first.group(), List.of(), List.of(), List.of());
    }

    private static Optional<String> firstMatch(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(FailureReader::group).findFirst();
    }

    private static String group(MatchResult match) {
        return match.group(1);
    }

    private static Kind asanKind(String message) {
        if (message.startsWith("heap-use-after-free")) {
            return Kind.USE_AFTER_FREE;
        }
        if (message.startsWith("attempting double-free")) {
            return Kind.DOUBLE_FREE;
        }
        return message.contains("buffer-overflow") ? Kind.OUT_OF_BOUNDS : wildAccess(message);
    }

    private static Kind valgrindKind(String message) {
        boolean freed = message.contains(" inside a block ") && message.endsWith(" free'd");
        if (message.startsWith("Invalid free")) {
            return freed ? Kind.DOUBLE_FREE : Kind.HEAP_CORRUPTION;
        }
        if (freed) {
            return Kind.USE_AFTER_FREE;
        }
        return message.contains(" a block ") ? Kind.OUT_OF_BOUNDS : wildAccess(message);
    }

    private static Kind wildAccess(String message) {
        return NEAR_NULL.matcher(message).find() ? Kind.NULL_DEREFERENCE : Kind.SEGFAULT;
    }

    private RealFailure located(Kind kind, String message, String report) {
        List<LoggedStack> stacks = stacksIn(report);
        return new RealFailure(
                kind,
                message,
                stacks.isEmpty() ? List.of() : inLibrary(stacks.get(0)),
                stacks.stream()
                        .filter(stack -> stack.role() == LoggedStack.Role.FREED)
                        .findFirst()
                        .map(this::inLibrary)
                        .orElse(List.of()),
                List.of());
    }

    private RealFailure seenByScheduler(Kind kind, String report) {
        List<List<String>> stacks =
                stacksIn(report).stream().map(this::inLibrary).toList();
        List<String> stuck =
                STUCK.matcher(report).results().map(FailureReader::group).toList();
        List<String> stack = stacks.stream()
                .reduce((one, other) -> kind == Kind.SPIN ? sharedCallers(one, other) : one)
                .orElse(List.of());
        String message = switch (kind) {
            case SPIN -> "a call keeps the processor busy and does not return";
            case HANG, DEADLOCK -> String.join("; ", stuck);
            case ASSERTION -> "the process aborted";
            default -> "the process crashed";
        };
        return new RealFailure(kind, message, stack, List.of(), stuck);
    }

    private static List<String> sharedCallers(List<String> one, List<String> other) {
        int shared = 0;
        while (shared < Math.min(one.size(), other.size())
                && one.get(one.size() - 1 - shared).equals(other.get(other.size() - 1 - shared))) {
            shared++;
        }
        return one.subList(one.size() - shared, one.size());
    }

    private List<String> inLibrary(LoggedStack stack) {
        return stack.functions().stream().filter(functions::contains).toList();
    }

    private static List<LoggedStack> stacksIn(String report) {
        try {
            return CrashLog.read(new ByteArrayInputStream(report.getBytes(UTF_8)))
                    .stacks();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
