package epsim.triage.internal.logs;

import epsim.triage.internal.logs.LoggedStack.Role;
import epsim.triage.internal.logs.Symptom.Family;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line with which a tool announces a stack. */
sealed interface Heading {
    /** Something went wrong, and the next stack shows where. */
    record Failure(Symptom symptom) implements Heading {}

    /** The next stack has this role in the incident at hand. */
    record Part(Role role) implements Heading {}

    /** The next stack is one thread of a dump, which need not be the one that an earlier message was about. */
    record ThreadOfDump() implements Heading {}

    /**
     * One wording.
     *
     * @param clue text that every such line has, which spares most lines the pattern
     */
    record Rule(String clue, Pattern pattern, Function<String, Heading> heading) {
        private static final List<Rule> ALL = List.of(
                failure(Family.RACE, "Sanitizer", "(?<=WARNING: )ThreadSanitizer: data race"),
                failure(
                        Family.STUCK,
                        "Sanitizer",
                        "(?<=WARNING: )ThreadSanitizer: (?:lock-order-inversion|double lock)"),
                failure(Family.LEAK, "Sanitizer", "(?<=ERROR: )LeakSanitizer: detected memory leaks"),
                failure(
                        Family.CRASH,
                        "Sanitizer",
                        "(?<=ERROR: |WARNING: )\\w{1,20}Sanitizer: (?:attempting )?[\\w-]{1,40}"),
                failure(Family.LEAK, "irect leak of", "(?:Direct|Indirect) leak"),
                failure(Family.LEAK, " in loss record", "(?:definitely|indirectly|possibly) lost|still reachable"),
                failure(Family.CRASH, "Invalid ", "Invalid (?:(?:read|write) of size \\d{1,9}|free\\(\\))"),
                failure(Family.CRASH, "uninitialised", "(?:depends on|Use of|points to) uninitialised \\w{1,9}"),
                failure(Family.RACE, "Possible data race", "Possible data race"),
                // SIGABRT is left out: it is also how a watchdog ends a hang. A real abort shows in the frames.
                failure(
                        Family.CRASH,
                        "signal ",
                        "(?<=received |with |Caught |action of |reason = )signal (?:SIG(?:SEGV|BUS|ILL|FPE)|11|7)\\b"),
                failure(Family.STUCK, "signal SIGINT", "(?<=received )signal SIGINT"),
                failure(Family.CRASH, "Signal: ", "(?<=Signal: )(?:Segmentation fault|Bus error)"),
                failure(Family.CRASH, "Segfault encountered", "Segfault encountered"),
                failure(Family.CRASH, " Fatal: ", "(?<=\\d {1,4})Fatal(?=: )"),
                failure(Family.CRASH, "EXC_BAD_ACCESS", "EXC_BAD_ACCESS"),
                failure(Family.CRASH, "Assertion ", "Assertion(?= [`'])"),
                failure(
                        Family.CRASH,
                        "(): ",
                        "(?:free|malloc|realloc|munmap_chunk|malloc_consolidate)\\(\\): "
                                + "(?:invalid|double|corrupted|unaligned|memory) \\w{1,20}"),
                failure(
                        Family.CRASH,
                        "corrupt",
                        "double free or corruption|corrupted (?:double-linked list|size vs\\. prev_size)"),
                part(Role.FREED, "freed by thread", ""),
                part(Role.FREED, "free'd", "block of size [\\d,]++ free'd"),
                part(Role.ALLOCATED, "allocated by ", "allocated by (?:main )?thread"),
                part(Role.ALLOCATED, "alloc'd", "(?:Block was|block of size [\\d,]++) alloc'd"),
                part(Role.RELATED, "Previous ", "Previous (?:atomic )?(?:read|write) of size"),
                part(Role.RELATED, "This conflicts with a previous", ""),
                part(Role.RELATED, " acquired ", "acquired (?:here while holding|by the same thread)"),
                part(
                        Role.CREATED,
                        " created ",
                        "(?:Thread T\\d|Mutex M\\d|Uninitialised value was).{0,100} created (?:by|at)"),
                part(Role.CREATED, "is located in stack of thread", ""),
                part(Role.FAILURE, "acktrace", "=== [Bb]acktrace"),
                new Rule(
                        "Thread ",
                        Pattern.compile("Thread \\d++ \\((?:Thread|LWP|process) "),
                        text -> new ThreadOfDump()));

        private static Rule failure(Family family, String clue, String pattern) {
            return new Rule(clue, Pattern.compile(pattern), text -> new Failure(new Symptom(family, text)));
        }

        private static Rule part(Role role, String clue, String pattern) {
            return new Rule(clue, Pattern.compile(pattern), text -> new Part(role));
        }
    }

    static Optional<Heading> read(String text) {
        for (Rule rule : Rule.ALL) {
            if (text.contains(rule.clue())) {
                Matcher matcher = rule.pattern().matcher(text);
                if (matcher.find()) {
                    return Optional.of(rule.heading().apply(matcher.group()));
                }
            }
        }
        return Optional.empty();
    }
}
