package epsim.explore.internal.generate.fabric;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import epsim.core.Heap;
import epsim.explore.internal.generate.choices.Choices;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Fabric.Feature;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one application may do at all. Each leaves out much, so that what it does do, it does often enough to reach deep
 * states: swarm testing (Groce and others, 2012).
 *
 * @param threads how many threads own endpoints; with none, the main thread does
 * @param peerFaults whether peers may die or restart
 * @param faultPoints the fault points that may strike
 * @param ownSteps the names of the provider's own steps
 */
record UsageProfile(
        int threads,
        Domain.Attributes domain,
        List<Endpoint.Type> types,
        List<Long> sizes,
        Set<Behaviour> behaviours,
        boolean peerFaults,
        List<String> faultPoints,
        Set<String> ownSteps,
        boolean predictable) {

    private static final long KIB = 1024;
    private static final List<List<Long>> SIZES = List.of(
            List.of(64L),
            List.of(128 * KIB),
            List.of(192 * KIB),
            List.of(128 * KIB, 192 * KIB, 320 * KIB),
            List.of(64 * KIB, 1024 * KIB),
            List.of(64L, KIB, 32 * KIB, 128 * KIB, 256 * KIB));

    /** Empty messages, and those about as long as a provider's own buffers. */
    private static final List<List<Long>> SHORT_SIZES = List.of(List.of(0L, 64L), List.of(64L, 4 * KIB, 16 * KIB));

    /** What a comparison with a real library leaves out. */
    private static final ImmutableSet<Behaviour> UNPREDICTABLE = Sets.immutableEnumSet(
            Behaviour.PAUSES,
            Behaviour.PACES_PEERS,
            Behaviour.EXCHANGES,
            Behaviour.TRUNCATES,
            Behaviour.REGISTERS_BRIEFLY);

    /** Something that an application does, and the percentage of applications that do it. */
    enum Behaviour {
        SENDS(85),
        VECTORS(10),
        RECEIVES(25),
        NAMES_SENDERS(15),
        IS_SENT_TO(35),
        TAGS(30, Feature.TAGGED),
        MULTI_RECEIVES(15, Feature.MULTI_RECEIVE),
        READS(30, Feature.RMA_READ),
        WRITES(30, Feature.RMA_WRITE),
        IS_TARGET(20, Feature.RMA_TARGET),
        INJECTS(20, Feature.INJECT),
        CARRIES_DATA(25, Feature.REMOTE_DATA),
        AWAITS_DELIVERY(25, Feature.DELIVERY_COMPLETE),
        PEEKS(15, Feature.PEEK),
        COUNTS(20, Feature.COUNTERS),
        LISTENS(35, Feature.PASSIVE_ENDPOINTS),
        HAS_SMALL_QUEUES(8),
        TIMES_OUT(15),
        WAITS(35),
        CANCELS(25),
        SHUTS_DOWN(50, Feature.CONNECTED_ENDPOINTS),
        BLOCKS(15, Feature.BLOCKING_READ),
        REMOVES_ADDRESSES(20, Feature.RDM_ENDPOINTS),
        OWNS_MEMORY(15),
        CLOSES_TOO_EARLY(12),
        ENABLES_LATE(15),
        SHARES_QUEUES(60),
        SPLITS_QUEUES(15),
        OPENS_QUEUES_IN_THREADS(20),
        HAS_SEVERAL_DOMAINS(15),
        HAS_SEVERAL_PEERS(20),
        HAS_POLLERS(65),
        PAUSES(35),
        PACES_PEERS(40),
        EXCHANGES(50),
        TRUNCATES(10),
        REGISTERS_BRIEFLY(8);

        private final int percent;
        private final ImmutableList<Feature> needs;

        Behaviour(int percent, Feature... needs) {
            this.percent = percent;
            this.needs = ImmutableList.copyOf(needs);
        }
    }

    /** What the profiles are drawn from. */
    record Range(Set<Feature> features, List<String> ownFaultPoints, Set<String> ownSteps, boolean predictable) {
        List<Endpoint.Type> endpointTypes() {
            return Stream.of(Endpoint.Type.RDM, Endpoint.Type.MSG)
                    .filter(type -> features.contains(
                            type == Endpoint.Type.RDM ? Feature.RDM_ENDPOINTS : Feature.CONNECTED_ENDPOINTS))
                    .toList();
        }
    }

    static UsageProfile draw(Choices choices, Range range) {
        boolean free = !range.predictable();
        Theme theme = free ? Theme.draw(choices) : Theme.NONE;
        Set<Behaviour> behaviours = EnumSet.noneOf(Behaviour.class);
        for (Behaviour behaviour : Behaviour.values()) {
            // A comparison with a real library is there to try what is rare, too.
            if (range.features().containsAll(behaviour.needs)
                    && (free || !UNPREDICTABLE.contains(behaviour))
                    && choices.chance(free ? theme.percentOf(behaviour, behaviour.percent) : 50)) {
                behaviours.add(behaviour);
            }
        }
        // These are ways of receiving, so by themselves they would mostly do nothing.
        if (behaviours.contains(Behaviour.MULTI_RECEIVES) || behaviours.contains(Behaviour.NAMES_SENDERS)) {
            behaviours.add(Behaviour.RECEIVES);
        }
        if (range.features().contains(Feature.CANCEL_REFUSED)) {
            behaviours.remove(Behaviour.CANCELS);
        }
        List<Endpoint.Type> types = range.endpointTypes();
        // An application that waits for completions cannot bear the faults that lose them.
        boolean faulty = free && !behaviours.contains(Behaviour.WAITS);
        return new UsageProfile(
                free ? choices.pick(List.of(0, 0, 0, 1, 1, 1, 2, 2, 2, 3)) : 0,
                domain(choices, free),
                choices.chance(15) ? types : List.of(choices.pick(types)),
                choices.pick(free && choices.chance(20) ? SHORT_SIZES : SIZES),
                behaviours,
                faulty && choices.chance(65),
                free ? faultPoints(choices, range, faulty) : List.of(),
                range.ownSteps(),
                range.predictable());
    }

    boolean has(Behaviour behaviour) {
        return behaviours.contains(behaviour);
    }

    /** Whether two threads may use one CQ or EQ without a lock of their own. */
    boolean isThreadSafe() {
        return domain.threading() == Domain.Threading.SAFE && threadsShareDomains();
    }

    boolean threadsShareDomains() {
        return domain.threading() != Domain.Threading.DOMAIN && domain.progress() != Domain.Progress.CONTROL_UNIFIED;
    }

    /** Whether every control call succeeds, so that the application knows what is open. */
    boolean controlCallsSucceed() {
        return faultPoints.stream().allMatch(Fabric.RECEIVER_NOT_READY::equals);
    }

    /** Whether a completion is sure to come. Where none is, a real application needs a timeout, and this one polls. */
    boolean mayWait() {
        return (predictable || has(Behaviour.WAITS))
                && !peerFaults
                && controlCallsSucceed()
                && domain.resourceManagement();
    }

    private static Domain.Attributes domain(Choices choices, boolean free) {
        return new Domain.Attributes(
                choices.chance(free ? 35 : 20)
                        ? choices.pick(List.of(Domain.Threading.values()))
                        : Domain.Threading.SAFE,
                free && choices.chance(30)
                        ? choices.pick(
                                List.of(Domain.Progress.AUTO, Domain.Progress.AUTO, Domain.Progress.CONTROL_UNIFIED))
                        : Domain.Progress.MANUAL,
                !(free && choices.chance(8)),
                free && choices.chance(20));
    }

    private static List<String> faultPoints(Choices choices, Range range, boolean faulty) {
        Set<String> points = new LinkedHashSet<>();
        if (choices.chance(30)) {
            points.add(Fabric.RECEIVER_NOT_READY);
        }
        if (faulty && choices.chance(25)) {
            points.add(Heap.ALLOCATION_FAILS);
        }
        for (String own : range.ownFaultPoints()) {
            if (faulty && choices.chance(12)) {
                points.add(own);
            }
        }
        return List.copyOf(points);
    }
}
