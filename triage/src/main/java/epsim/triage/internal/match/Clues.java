package epsim.triage.internal.match;

import epsim.triage.internal.logs.LoggedStack.Role;
import epsim.triage.internal.logs.Remarks;
import epsim.triage.internal.logs.Symptom.Family;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where one incident says to look.
 *
 * @param functions by key, each with its weight: 1 for the failing function, and less further out
 * @param files those of failed assertions
 */
record Clues(Map<String, Clue> functions, List<String> files, Optional<Family> family, boolean assertion) {
    /** {@code function} is as the log spells it. */
    record Clue(String function, double weight) {}

    private static final int NEAR_CALLERS = 8;
    private static final double PER_CALLER = 0.7;

    /** A thread that waits for a lock may have taken another anywhere in its stack. */
    private static final double PER_CALLER_IF_STUCK = 0.9;

    private static final double PROGRESS_LOOP = 0.3;

    /** The stack of the free, or of a race's other access. */
    private static final double OTHER_STACK = 0.8;

    /** A function that the log names outside this incident's stacks, in a warning or a sentence. */
    private static final double MENTION = 0.1;

    /** Without a stack, the names are all there is, and the first are the likeliest. */
    private static final double PER_MENTION = 0.8;

    /** Most threads of a dump are bystanders. */
    private static final double NO_SYMPTOM = 0.6;

    static Clues of(Observed observed, Remarks remarks, Vocabulary vocabulary) {
        Map<String, Clue> functions = new LinkedHashMap<>();
        double trust = observed.family().isPresent() ? 1 : NO_SYMPTOM;
        double perCaller = observed.family().equals(Optional.of(Family.STUCK)) ? PER_CALLER_IF_STUCK : PER_CALLER;
        for (Observed.Stack stack : observed.stacks()) {
            Role role = stack.logged().role();
            if (role != Role.ALLOCATED && role != Role.CREATED) {
                for (CallChain reading : stack.readings()) {
                    addCallers(
                            functions,
                            reading.calls(),
                            perCaller,
                            trust * (role == Role.FAILURE ? 1 : OTHER_STACK),
                            vocabulary);
                }
            }
        }
        boolean namesNoFunction = functions.isEmpty();
        mentions(remarks, vocabulary).forEach(frame -> add(functions, frame, MENTION));
        return namesNoFunction
                ? withoutStack(remarks, vocabulary, observed.family())
                : withAssertions(functions, remarks, observed.family());
    }

    /** From assertion lines, or from two of the libraries' functions in any text. */
    static Clues withoutStack(Remarks remarks, Vocabulary vocabulary, Optional<Family> family) {
        Map<String, Clue> functions = new LinkedHashMap<>();
        List<ClassifiedFrame> mentions = mentions(remarks, vocabulary);
        if (!remarks.assertions().isEmpty()
                || (mentions.size() >= 2 && mentions.stream().anyMatch(vocabulary::isListed))) {
            double weight = PER_MENTION;
            for (ClassifiedFrame frame : mentions) {
                add(functions, frame, Math.max(MENTION, weight));
                weight *= PER_MENTION;
            }
        }
        return withAssertions(functions, remarks, family);
    }

    private static Clues withAssertions(Map<String, Clue> functions, Remarks remarks, Optional<Family> family) {
        boolean assertion = !remarks.assertions().isEmpty() && family.orElse(Family.CRASH) == Family.CRASH;
        if (!assertion) {
            return new Clues(functions, List.of(), family, false);
        }
        remarks.assertions().stream()
                .flatMap(each -> each.function().stream())
                .map(ClassifiedFrame::of)
                .filter(ClassifiedFrame::isSpecific)
                .forEach(frame -> add(functions, frame, 1));
        List<String> files = remarks.assertions().stream()
                .flatMap(each -> each.file().stream())
                .toList();
        return new Clues(functions, files, Optional.of(Family.CRASH), true);
    }

    private static void addCallers(
            Map<String, Clue> functions,
            List<ClassifiedFrame> calls,
            double perCaller,
            double first,
            Vocabulary vocabulary) {
        List<ClassifiedFrame> near = calls.stream()
                .filter(ClassifiedFrame::isSpecific)
                .distinct()
                .limit(NEAR_CALLERS)
                .toList();
        double weight = first;
        for (ClassifiedFrame frame : near) {
            if (vocabulary.isOfALibrary(frame)) {
                add(
                        functions,
                        frame,
                        frame.isProgressLoop() && !frame.equals(near.get(0)) ? weight * PROGRESS_LOOP : weight);
            }
            weight *= perCaller;
        }
    }

    private static List<ClassifiedFrame> mentions(Remarks remarks, Vocabulary vocabulary) {
        return remarks.names().stream()
                .map(ClassifiedFrame::of)
                .filter(frame -> frame.isSpecific() && !frame.isProgressLoop() && vocabulary.isOfALibrary(frame))
                .toList();
    }

    private static void add(Map<String, Clue> functions, ClassifiedFrame frame, double weight) {
        functions.merge(
                frame.key(),
                new Clue(frame.function(), weight),
                (one, other) -> one.weight() >= other.weight() ? one : other);
    }
}
