package epsim.upstream.internal.record.script;

import com.google.common.collect.Lists;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes steps that come several times in a row as a {@code repeat}. It loses nothing. */
final class Folding {
    /** What a block takes beside its steps. */
    static final int BLOCK_LINES = 3;

    private static final int LONGEST_BODY = 100;

    private Folding() {}

    /** {@code times} of the {@code length} steps from some place on. */
    private record Run(int length, int times, int saving) {}

    static List<Node> fold(List<Node> nodes) {
        Map<Step, Integer> numbers = new HashMap<>();
        int[] kinds = nodes.stream()
                .mapToInt(node -> numbers.computeIfAbsent(node.step(), unused -> numbers.size()))
                .toArray();
        List<Node> folded = new ArrayList<>();
        int place = 0;
        while (place < nodes.size()) {
            Run run = bestRun(nodes, kinds, place);
            if (run.times() == 1) {
                folded.add(nodes.get(place));
            } else {
                List<Node> body =
                        Lists.partition(nodes.subList(place, place + run.length() * run.times()), run.length()).stream()
                                .reduce(Node::with)
                                .orElseThrow();
                folded.add(repeat(run.times(), fold(body)));
            }
            place += run.length() * run.times();
        }
        // The bodies of an outer loop may be short enough only now.
        return folded.size() < nodes.size() ? fold(folded) : folded;
    }

    static Node repeat(int times, List<Node> body) {
        return Node.block(Step.of(StepKind.REPEAT, Keys.TIMES, times), body);
    }

    private static Run bestRun(List<Node> nodes, int[] kinds, int start) {
        Run best = new Run(1, 1, -1);
        int lines = 0;
        for (int length = 1; length <= LONGEST_BODY && start + 2 * length <= kinds.length; length++) {
            lines += nodes.get(start + length - 1).lines();
            int end = start + length;
            while (end < kinds.length && kinds[end] == kinds[end - length]) {
                end++;
            }
            int times = (end - start) / length;
            int saving = (times - 1) * lines - BLOCK_LINES;
            if (saving > best.saving()) {
                best = new Run(length, times, saving);
            }
        }
        return best;
    }
}
