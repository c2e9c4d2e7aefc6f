package epsim.triage.internal.match;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.List;

/**
 * A stack, or one side of its signal frame, made ready for comparison.
 *
 * @param calls innermost first
 * @param specific the keys of the specific calls; the first is the chain's site, where it went wrong
 */
record CallChain(List<ClassifiedFrame> calls, List<String> specific) {
    /** Frames further out belong to the application, and would only cost time. */
    private static final int DEPTH = 48;

    static CallChain of(List<String> functions) {
        return ofCalls(functions.stream().limit(DEPTH).map(ClassifiedFrame::of).toList());
    }

    private static CallChain ofCalls(List<ClassifiedFrame> calls) {
        return new CallChain(
                calls,
                calls.stream()
                        .filter(ClassifiedFrame::isSpecific)
                        .map(ClassifiedFrame::key)
                        .toList());
    }

    /** What was running when the failure came, without the frames that report it. */
    CallChain belowReporters() {
        return ofCalls(calls.subList(endOfReporters(), calls.size()));
    }

    /** The handler's own frames, which matter only if the handler itself failed. */
    CallChain handler() {
        return ofCalls(calls.subList(0, endOfReporters()));
    }

    CallChain reversed() {
        return ofCalls(Lists.reverse(calls));
    }

    boolean has(ClassifiedFrame.Sort sort) {
        return calls.stream().anyMatch(call -> call.sort() == sort);
    }

    /** The calls above the site. */
    List<ClassifiedFrame> top() {
        return calls.stream().takeWhile(call -> !call.isSpecific()).toList();
    }

    /** The named calls that come more than once, in order. */
    List<ClassifiedFrame> cycle() {
        Multiset<ClassifiedFrame> counts = ImmutableMultiset.copyOf(calls);
        return counts.elementSet().stream()
                .filter(call -> counts.count(call) > 1 && call.isNamed())
                .toList();
    }

    private int endOfReporters() {
        int end = calls.size();
        while (end > 0 && calls.get(end - 1).sort() != ClassifiedFrame.Sort.REPORTER) {
            end--;
        }
        // With debug data, UCX's handler shows itself only by the function that prints the stack.
        return end == 0 && calls.size() > 1 && calls.get(0).key().equals("ucs_debug_print_backtrace") ? 1 : end;
    }
}
