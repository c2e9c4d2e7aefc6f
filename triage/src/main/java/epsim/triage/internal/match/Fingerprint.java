package epsim.triage.internal.match;

import epsim.core.Finding.Kind;
import epsim.triage.internal.logs.LoggedStack.Role;
import epsim.triage.internal.logs.Symptom.Family;
import epsim.triage.internal.match.Likeness.Grade;
import epsim.triage.internal.match.Resemblance.Doubt;
import epsim.triage.internal.match.Resemblance.SharedFrames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds the incidents of one log against one known failure. */
final class Fingerprint {
    private record Sighting(Observed.Stack stack, Likeness likeness) {}

    private final KnownFailure failure;
    private final List<Observed> log;
    private final Family family;
    private final CallChain freedBy;
    private final CallChain allocatedBy;

    /** The failing thread, then the others that have a part in it. */
    private final List<CallChain> threads = new ArrayList<>();

    /** Where the log has each of {@link #threads}; looked for once, and only when needed. */
    private final Map<Integer, Optional<Sighting>> threadsInLog = new HashMap<>();

    Fingerprint(KnownFailure failure, List<Observed> log) {
        this.failure = failure;
        this.log = log;
        family = familyOf(failure.kind());
        freedBy = CallChain.of(failure.freedBy());
        allocatedBy = CallChain.of(failure.allocatedBy());
        CallChain stack = CallChain.of(failure.stack());
        threads.add(stack.handler().specific().isEmpty() ? stack.belowReporters() : stack.handler());
        failure.related().stream()
                .map(CallChain::of)
                .filter(chain -> !chain.specific().isEmpty())
                .forEach(threads::add);
    }

    Optional<Resemblance> compare(Observed observed) {
        // Where memory is allocated says nothing about a crash, nor the reverse.
        if (observed.family().equals(Optional.of(Family.LEAK)) != (family == Family.LEAK)) {
            return Optional.empty();
        }
        return IntStream.range(0, takesTwo() ? threads.size() : 1)
                .boxed()
                .flatMap(side -> observed.threads().flatMap(stack -> compare(observed, stack, side).stream()))
                .max(Resemblance.WEAKEST_FIRST)
                .or(() -> sighting(observed.stacks(Role.FREED), freedBy)
                        .map(free -> evidence(observed, List.of(free), Optional.of(Doubt.FREE_ONLY))));
    }

    private Optional<Resemblance> compare(Observed observed, Observed.Stack stack, int side) {
        boolean recurses = failure.kind() == Kind.STACK_OVERFLOW
                && !stack.readings().get(0).cycle().isEmpty();
        Likeness likeness = recurses
                ? Likeness.ofRecursion(stack.readings().get(0), threads.get(side))
                : stack.like(threads.get(side));
        if (likeness.grade() == Grade.UNRELATED) {
            return Optional.empty();
        }
        Optional<Sighting> free = sighting(observed.stacks(Role.FREED), freedBy);
        List<Sighting> others = IntStream.range(0, threads.size())
                .filter(other -> other != side)
                .mapToObj(this::threadInLog)
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        if (likeness.isOnlyProgressLoops()
                && free.isEmpty()
                && others.stream().allMatch(other -> other.likeness().isOnlyProgressLoops())) {
            return Optional.empty();
        }
        List<Sighting> sightings = new ArrayList<>(List.of(new Sighting(stack, likeness)));
        free.ifPresent(sightings::add);
        sighting(observed.stacks(Role.ALLOCATED), allocatedBy).ifPresent(sightings::add);
        sightings.addAll(others);
        // The same free vouches for a site that is a call off, and so does a sample taken somewhere inside the loop.
        boolean vouchedFor = free.isPresent()
                || (failure.kind() == Kind.SPIN && observed.family().equals(Optional.of(Family.STUCK)));
        return Optional.of(
                evidence(observed, sightings, doubt(observed, likeness.grade(), vouchedFor, !others.isEmpty())));
    }

    private Optional<Doubt> doubt(Observed observed, Grade grade, boolean siteVouchedFor, boolean otherThreadSeen) {
        if (grade == Grade.SAME_SITE) {
            return Optional.of(Doubt.OTHER_CALLERS);
        }
        if (grade == Grade.SAME_CALLERS && !siteVouchedFor) {
            return Optional.of(Doubt.OTHER_SITE);
        }
        if (observed.family().orElse(family) != family) {
            return Optional.of(Doubt.OTHER_SYMPTOM);
        }
        if (failure.kind() == Kind.HANG) {
            return Optional.of(Doubt.ORDINARY_POLLING);
        }
        return takesTwo() && threads.size() > 1 && !otherThreadSeen ? Optional.of(Doubt.ONE_SIDE) : Optional.empty();
    }

    /** Either thread of a deadlock or race may be the one reported, and either alone is an everyday sight. */
    private boolean takesTwo() {
        return failure.kind() == Kind.DEADLOCK || failure.kind() == Kind.DATA_RACE;
    }

    private Optional<Sighting> threadInLog(int side) {
        return threadsInLog.computeIfAbsent(
                side, key -> sighting(log.stream().flatMap(Observed::threads), threads.get(side)));
    }

    private static Optional<Sighting> sighting(Stream<Observed.Stack> stacks, CallChain known) {
        return stacks.map(stack -> new Sighting(stack, stack.like(known)))
                .filter(sighting -> sighting.likeness().grade() == Grade.SAME)
                .findFirst();
    }

    private Resemblance evidence(Observed observed, List<Sighting> sightings, Optional<Doubt> doubt) {
        int weight = sightings.stream()
                .mapToInt(sighting -> sighting.likeness().weight())
                .sum();
        // A stack with no word of a crash was most likely taken from a live process.
        boolean likelyKind = observed.family().orElse(Family.STUCK) == family;
        List<SharedFrames> stacks = sightings.stream()
                .map(sighting -> new SharedFrames(
                        sighting.stack().logged(),
                        sighting.likeness().shared().stream()
                                .map(ClassifiedFrame::function)
                                .toList()))
                .toList();
        return new Resemblance(observed.incident(), failure, stacks, doubt, weight + (likelyKind ? 1 : 0));
    }

    private static Family familyOf(Kind kind) {
        return switch (kind) {
            case SPIN, DEADLOCK, HANG -> Family.STUCK;
            case DATA_RACE -> Family.RACE;
            case LEAK -> Family.LEAK;
            case USE_AFTER_FREE,
                    DOUBLE_FREE,
                    OUT_OF_BOUNDS,
                    NULL_DEREFERENCE,
                    SEGFAULT,
                    HEAP_CORRUPTION,
                    STACK_OVERFLOW,
                    ASSERTION,
                    CONTRACT,
                    MISUSE -> Family.CRASH;
        };
    }
}
