package epsim.triage.internal.match;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How a stack of a log resembles one of the simulator.
 *
 * @param shared the frames that both have, in order, as the log spells them
 */
record Likeness(Grade grade, List<ClassifiedFrame> shared) {
    static final Likeness NONE = new Likeness(Grade.UNRELATED, List.of());

    /** From least to most alike. */
    enum Grade {
        UNRELATED,
        /** The same site and nothing else, or callers that mostly differ. */
        SAME_SITE,
        /** The same callers, but one stack goes a call deeper: inlining, or a different bug nearby. */
        SAME_CALLERS,
        SAME
    }

    static Likeness of(CallChain logged, CallChain known) {
        List<String> ours = known.specific();
        List<String> theirs = logged.specific();
        if (ours.isEmpty() || theirs.isEmpty()) {
            return NONE;
        }
        boolean sameSite = theirs.get(0).equals(ours.get(0));
        if (!sameSite && theirs.indexOf(ours.get(0)) != 1 && ours.indexOf(theirs.get(0)) != 1) {
            return NONE;
        }
        List<Integer> positions = commonSubsequence(logged.calls(), known.calls());
        List<ClassifiedFrame> shared =
                positions.stream().map(logged.calls()::get).toList();
        // A function that was inlined or split can be missing or come twice, so only distinct ones count, and only
        // those of the log that the simulator does not have count against.
        long agreeing =
                shared.stream().filter(ClassifiedFrame::isSpecific).distinct().count();
        int outermost = positions.stream()
                .filter(at -> logged.calls().get(at).isSpecific())
                .reduce(0, Math::max);
        long foreign = logged.calls().subList(0, outermost).stream()
                .filter(call -> call.isSpecific() && !ours.contains(call.key()))
                .count();
        boolean sameCallers = agreeing >= 2 && foreign < agreeing;
        if (!sameSite) {
            return sameCallers ? new Likeness(Grade.SAME_CALLERS, shared) : NONE;
        }
        // Where the simulator has a single specific frame, what it calls has to stand in for the callers.
        boolean sameCallee = ours.size() == 1
                && shared.get(0).sort() != ClassifiedFrame.Sort.OUTER
                && !shared.get(0).isSpecific();
        return new Likeness(sameCallers || sameCallee ? Grade.SAME : Grade.SAME_SITE, shared);
    }

    /** An overflow can strike in any frame of a cycle, so a recursion has no site, only members. */
    static Likeness ofRecursion(CallChain logged, CallChain known) {
        List<ClassifiedFrame> theirs = logged.cycle();
        List<ClassifiedFrame> ours = known.cycle();
        List<ClassifiedFrame> shared = theirs.stream()
                .filter(call -> ours.stream().anyMatch(other -> other.key().equals(call.key())))
                .toList();
        Set<String> specific = specificKeys(ours);
        if (!specific.equals(specificKeys(theirs)) || shared.size() * 2 <= ours.size()) {
            return NONE;
        }
        return new Likeness(specific.isEmpty() ? Grade.SAME_CALLERS : Grade.SAME, shared);
    }

    /** Whether the stacks have no more in common than any two of one provider. */
    boolean isOnlyProgressLoops() {
        List<ClassifiedFrame> specific =
                shared.stream().filter(ClassifiedFrame::isSpecific).toList();
        return !specific.isEmpty() && specific.stream().allMatch(ClassifiedFrame::isProgressLoop);
    }

    /** Orders matches of one grade. */
    int weight() {
        return shared.stream().mapToInt(call -> call.isSpecific() ? 4 : 1).sum();
    }

    private static Set<String> specificKeys(List<ClassifiedFrame> calls) {
        return calls.stream()
                .filter(ClassifiedFrame::isSpecific)
                .map(ClassifiedFrame::key)
                .collect(Collectors.toSet());
    }

    /** The positions in {@code logged} of the heaviest common subsequence, in which specific calls outweigh all others. */
    private static List<Integer> commonSubsequence(List<ClassifiedFrame> logged, List<ClassifiedFrame> known) {
        int[][] best = new int[logged.size() + 1][known.size() + 1];
        for (int i = logged.size() - 1; i >= 0; i--) {
            int worth = logged.get(i).isSpecific() ? logged.size() : 1;
            for (int j = known.size() - 1; j >= 0; j--) {
                int together = logged.get(i).key().equals(known.get(j).key()) ? worth + best[i + 1][j + 1] : 0;
                best[i][j] = Math.max(together, Math.max(best[i + 1][j], best[i][j + 1]));
            }
        }
        List<Integer> positions = new ArrayList<>();
        int i = 0;
        int j = 0;
        while (i < logged.size() && j < known.size()) {
            if (logged.get(i).key().equals(known.get(j).key())) {
                positions.add(i++);
                j++;
            } else if (best[i + 1][j] >= best[i][j + 1]) {
                i++;
            } else {
                j++;
            }
        }
        return positions;
    }
}
