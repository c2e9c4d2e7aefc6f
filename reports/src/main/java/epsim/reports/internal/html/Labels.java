package epsim.reports.internal.html;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import epsim.core.Finding.Signature;
import epsim.core.Frame;
import epsim.reports.internal.result.Headline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Names outcomes so that no two look alike. The findings of one cause often differ only in a distant caller. */
final class Labels {
    private static final int CALLERS_ALWAYS_NAMED = 2;

    private Labels() {}

    static Map<Signature, String> of(List<Signature> signatures) {
        Map<Signature, String> labels = new LinkedHashMap<>();
        Multiset<String> used = HashMultiset.create();
        for (Signature signature : signatures.stream().distinct().toList()) {
            String label = label(signature, tellingCallers(signature, signatures));
            // Stacks can differ in nothing but a file.
            int earlier = used.add(label, 1);
            labels.put(signature, earlier == 0 ? label : label + " #" + (earlier + 1));
        }
        return labels;
    }

    /** The depths of the nearest callers, and of each frame at which the stack parts from one that begins alike. */
    private static NavigableSet<Integer> tellingCallers(Signature signature, List<Signature> all) {
        NavigableSet<Integer> depths = nearestCallers();
        String beginning = label(signature, depths);
        List<Frame> stack = signature.stack();
        for (Signature other : all) {
            if (label(other, nearestCallers()).equals(beginning)) {
                IntStream.range(1, stack.size())
                        .filter(depth -> depth >= other.stack().size()
                                || !stack.get(depth).equals(other.stack().get(depth)))
                        .findFirst()
                        .ifPresent(depths::add);
            }
        }
        return depths;
    }

    private static NavigableSet<Integer> nearestCallers() {
        return new TreeSet<>(
                IntStream.rangeClosed(1, CALLERS_ALWAYS_NAMED).boxed().toList());
    }

    private static String label(Signature signature, NavigableSet<Integer> depths) {
        StringBuilder label = new StringBuilder(Headline.brief(signature));
        int previous = 0;
        for (int depth : depths.headSet(signature.stack().size())) {
            label.append(depth > previous + 1 ? " < ... < " : " < ")
                    .append(signature.stack().get(depth).function());
            previous = depth;
        }
        return label + Headline.particulars(signature);
    }
}
