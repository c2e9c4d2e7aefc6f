package epsim.explore.internal.generate.fabric;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import java.util.Arrays;
import java.util.List;

/** A part of the API that an application leans on. Drawn each by itself, three of its behaviours would seldom meet. */
enum Theme {
    NONE,
    RECEIVING(
            Behaviour.RECEIVES,
            Behaviour.NAMES_SENDERS,
            Behaviour.IS_SENT_TO,
            Behaviour.TAGS,
            Behaviour.MULTI_RECEIVES,
            Behaviour.PEEKS,
            Behaviour.CANCELS,
            Behaviour.OWNS_MEMORY,
            Behaviour.AWAITS_DELIVERY,
            Behaviour.TRUNCATES,
            Behaviour.WAITS),
    ONE_SIDED(
            Behaviour.READS,
            Behaviour.WRITES,
            Behaviour.IS_TARGET,
            Behaviour.INJECTS,
            Behaviour.CARRIES_DATA,
            Behaviour.COUNTS,
            Behaviour.AWAITS_DELIVERY,
            Behaviour.WAITS),
    QUEUES(
            Behaviour.SENDS,
            Behaviour.BLOCKS,
            Behaviour.COUNTS,
            Behaviour.SPLITS_QUEUES,
            Behaviour.HAS_SMALL_QUEUES,
            Behaviour.CLOSES_TOO_EARLY,
            Behaviour.WAITS),
    OBJECTS(
            Behaviour.SENDS,
            Behaviour.HAS_SEVERAL_DOMAINS,
            Behaviour.OPENS_QUEUES_IN_THREADS,
            Behaviour.REGISTERS_BRIEFLY,
            Behaviour.REMOVES_ADDRESSES,
            Behaviour.ENABLES_LATE);

    private static final int LEANS_PERCENT = 55;

    private final ImmutableSet<Behaviour> behaviours;

    Theme(Behaviour... behaviours) {
        this.behaviours = Sets.immutableEnumSet(List.of(behaviours));
    }

    static Theme draw(Choices choices) {
        return choices.pick(
                List.of(NONE, NONE, NONE, NONE, RECEIVING, RECEIVING, RECEIVING, ONE_SIDED, QUEUES, OBJECTS));
    }

    /** The percentage of this theme's applications that have the behaviour. The other themes' behaviours make room. */
    int percentOf(Behaviour behaviour, int usually) {
        if (behaviours.contains(behaviour)) {
            return Math.max(usually, LEANS_PERCENT);
        }
        boolean isOfAnother = Arrays.stream(values()).anyMatch(other -> other.behaviours.contains(behaviour));
        return this != NONE && isOfAnother ? usually / 2 : usually;
    }
}
