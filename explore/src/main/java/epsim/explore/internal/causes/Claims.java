package epsim.explore.internal.causes;

import com.google.common.collect.Sets;
import epsim.core.Finding;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.language.Expectation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Says which causes the entries of {@code expect} stand for. Unrelated hangs, breaches and wrong results share their
 * stacks, so an entry for one of them that gives no {@code message} stands for the causes of only one detail.
 */
final class Claims {
    private static final Set<Finding.Kind> ALIKE = Sets.immutableEnumSet(
            Finding.Kind.HANG, Finding.Kind.MISUSE, Finding.Kind.CONTRACT, Finding.Kind.ASSERTION);

    private static final Comparator<Expectation.Failure> MOST_PRECISE_FIRST = Comparator.comparing(Claims::standsForOne)
            .thenComparing(entry -> entry.unlessFixed().isEmpty())
            .thenComparingInt(entry -> -entry.stack().size());

    private Claims() {}

    /** Whether unrelated failures of this kind have the same stack. */
    static boolean lookAlike(Finding.Kind kind) {
        return ALIKE.contains(kind);
    }

    /**
     * The groups that some entry stands for.
     *
     * @param describes whether an entry describes a finding of a group
     * @param blames whether the fixes that an entry names remove a group
     */
    static List<FailureGroup> of(
            List<Expectation.Failure> entries,
            List<FailureGroup> groups,
            BiPredicate<Expectation.Failure, FailureGroup> describes,
            BiPredicate<Expectation.Failure, FailureGroup> blames) {
        List<FailureGroup> claimed = new ArrayList<>();
        for (Expectation.Failure entry :
                entries.stream().sorted(MOST_PRECISE_FIRST).toList()) {
            List<FailureGroup> candidates = groups.stream()
                    .filter(group -> describes.test(entry, group))
                    .filter(group -> !claimed.contains(group) || blames.test(entry, group))
                    .sorted(Comparator.comparing((FailureGroup group) -> !blames.test(entry, group))
                            .thenComparing(group -> !(group.remedy() instanceof Remedy.Fixed))
                            .thenComparingLong(group -> -group.count()))
                    .toList();
            candidates.stream()
                    .filter(group -> !standsForOne(entry)
                            || detailsOf(candidates.get(0), entry).containsAll(detailsOf(group, entry)))
                    .forEach(claimed::add);
        }
        return claimed;
    }

    private static List<String> detailsOf(FailureGroup group, Expectation.Failure entry) {
        return group.signatures().stream()
                .filter(signature -> signature.kind() == entry.kind())
                .map(Finding.Signature::detail)
                .toList();
    }

    private static boolean standsForOne(Expectation.Failure entry) {
        return lookAlike(entry.kind()) && entry.message().isEmpty();
    }
}
