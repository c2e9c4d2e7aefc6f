package epsim.upstream.internal.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import epsim.core.Finding.Kind;
import epsim.formats.internal.text.Words;
import epsim.triage.internal.logs.CrashLog;
import epsim.triage.internal.logs.LoggedStack;
import epsim.upstream.internal.plan.Calls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the failure in what a steered program printed. Triage's parser reads the stacks. */
public final class FailureReader {
    private static final Pattern FIRST = Pattern.compile(
            "^(?:steering: FAILURE (?<own>\\S+): (?<message>.*)"
                    + "|==\\d+== ?(?:ERROR: AddressSanitizer: (?<asan>.*)"
                    + "|(?<valgrind>(?:Invalid |Jump to the invalid |Syscall param ).*))"
                    + "|(?<thread>\\S+): unexpected result (?<result>-?\\d+) .*)$",
            Pattern.MULTILINE);
    private static final Pattern WRONG_BYTES = Pattern.compile("^\\S+: wrong bytes in .*$", Pattern.MULTILINE);
    private static final Pattern LEAK = Pattern.compile(
            "^(?:==\\d+== (.* lost) in loss record.*\\R(?:==\\d+==  .*\\R)++|(\\w+ leak of .*) allocated from:\\R(?:"
                    + " +#.*\\R)++)",
            Pattern.MULTILINE);
    private static final Pattern UNFREED =
            Pattern.compile("^steering: (a block .* still allocated):\\R(?:#.*\\R)++", Pattern.MULTILINE);
    /** Only what the library allocates after the scenario has begun comes through the scheduler. */
    private static final Pattern IN_A_CALL = Pattern.compile("steered_(malloc|calloc|realloc|posix_memalign)");

    private static final Pattern GLIBC_ABORT =
            Pattern.compile("^((?:\\w+\\(\\): |double free or |corrupted ).*)\\R\\z", Pattern.MULTILINE);
    private static final Pattern RUNS = Pattern.compile("^steering: (\\S+) is in (.*)$", Pattern.MULTILINE);
    private static final Calls NO_CALLS = new Calls(List.of());
    private static final Pattern WAITS = Pattern.compile("^steering: (\\S+) waits here:$", Pattern.MULTILINE);
    private static final Pattern STUCK = Pattern.compile("^steering: (.* is stuck after .*)$", Pattern.MULTILINE);
    private static final Pattern ADDRESS =
            Pattern.compile("^==\\d+==  (Address 0x\\p{XDigit}+ .*)$", Pattern.MULTILINE);
    private static final Pattern END_OF_REPORT = Pattern.compile("^==\\d+== $", Pattern.MULTILINE);
    private static final Pattern NEAR_NULL = Pattern.compile("(?i)address 0x0*\\p{XDigit}{1,4} ");

    private final Set<String> functions;
    private final String log;

    private FailureReader(Set<String> functions, String log) {
        this.functions = functions;
        this.log = log;
    }

    /**
     * Wrong bytes, which a run survives, and its first other failure, since all later ones may be its effects. If there is
     * none, the leaks inside the library.
     */
    public static List<RealFailure> read(String log, Set<String> functions) {
        FailureReader reader = new FailureReader(functions, log);
        Matcher first = FIRST.matcher(log);
        boolean fails = first.find();
        Stream<RealFailure> wrongBytes = WRONG_BYTES
                .matcher(fails ? log.substring(0, first.start()) : log)
                .results()
                .limit(1)
                .map(line -> reader.located(Kind.CONTRACT, line.group(), List.of(), NO_CALLS));
        return Stream.concat(wrongBytes, fails ? Stream.of(reader.failure(first)) : reader.leaks())
                .toList();
    }

    private Stream<RealFailure> leaks() {
        Stream<RealFailure> unfreed = UNFREED.matcher(log)
                .results()
                .map(block -> located(Kind.LEAK, block.group(1), stacksIn(block.group()), NO_CALLS));
        return Stream.concat(unfreed, lostBlocks());
    }

    private Stream<RealFailure> lostBlocks() {
        return LEAK.matcher(log)
                .results()
                .filter(leak -> IN_A_CALL.matcher(leak.group()).find())
                .map(leak -> located(
                        Kind.LEAK, leak.group(leak.group(1) == null ? 2 : 1), stacksIn(leak.group()), NO_CALLS));
    }

    private RealFailure failure(Matcher first) {
        String report = log.substring(first.start());
        Calls calls = callsBefore(first.start(), Optional.ofNullable(first.group("thread")));
        if (first.group("own") != null) {
            Kind kind = Words.constant(first.group("own"), EnumSet.allOf(Kind.class))
                    .orElseThrow();
            Optional<String> byGlibc = firstMatch(GLIBC_ABORT, log.substring(0, first.start()));
            if (kind == Kind.ASSERTION && byGlibc.isPresent()) {
                kind = byGlibc.get().contains("double free") ? Kind.DOUBLE_FREE : Kind.HEAP_CORRUPTION;
            }
            return seenByScheduler(kind, byGlibc.orElse(first.group("message")), report, calls);
        }
        if (first.group("asan") != null) {
            String message = first.group("asan").replaceFirst(" (at |\\()pc .*", "");
            return located(asanKind(first.group("asan")), message, stacksIn(report), calls);
        }
        if (first.group("valgrind") != null) {
            String error = END_OF_REPORT.split(report, 2)[0];
            String message = first.group("valgrind")
                    + firstMatch(ADDRESS, error).map(address -> ". " + address).orElse("");
            return located(valgrindKind(message), message, stacksIn(error), calls);
        }
        OptionalInt result = OptionalInt.of(Integer.parseInt(first.group("result")));
        return new RealFailure(Kind.ASSERTION, first.group(), List.of(), List.of(), calls, List.of(), result);
    }

    /** Those of the given thread, or else of the one that ran last. */
    private Calls callsBefore(int end, Optional<String> given) {
        List<MatchResult> lines = RUNS.matcher(log).region(0, end).results().toList();
        String thread =
                given.orElse(lines.isEmpty() ? "" : lines.get(lines.size() - 1).group(1));
        return new Calls(lines.stream()
                .filter(line -> line.group(1).equals(thread))
                .map(line -> line.group(2))
                .toList());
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

    private RealFailure located(Kind kind, String message, List<LoggedStack> stacks, Calls calls) {
        List<String> freedAt = stacks.stream()
                .filter(stack -> stack.role() == LoggedStack.Role.FREED)
                .findFirst()
                .map(this::inLibrary)
                .orElse(List.of());
        List<String> stack = stacks.isEmpty() ? List.of() : inLibrary(stacks.get(0));
        return new RealFailure(kind, message, stack, freedAt, calls, List.of(), OptionalInt.empty());
    }

    /** The scheduler prints a spin's samples, a stack for each stuck thread, or a failure's stack and then its free's. */
    private RealFailure seenByScheduler(Kind kind, String message, String report, Calls calls) {
        List<List<String>> stacks =
                stacksIn(report).stream().map(this::inLibrary).toList();
        List<String> stuck =
                STUCK.matcher(report).results().map(FailureReader::group).toList();
        List<String> stack = stacks.stream()
                .reduce((one, other) -> kind == Kind.SPIN && stuck.isEmpty() ? sharedCallers(one, other) : one)
                .orElse(List.of());
        boolean hasFree = (kind == Kind.USE_AFTER_FREE || kind == Kind.DOUBLE_FREE) && stacks.size() > 1;
        return new RealFailure(
                kind,
                stuck.isEmpty() ? message : message + ". " + String.join("; ", stuck),
                stack,
                hasFree ? stacks.get(1) : List.of(),
                firstMatch(WAITS, report)
                        .map(thread -> callsBefore(log.length(), Optional.of(thread)))
                        .orElse(calls),
                stuck,
                OptionalInt.empty());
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
        return stack.functions().stream()
                .filter(function -> functions.contains(function) || function.equals(RealFailure.COMPLETION_HANDLER))
                .toList();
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
