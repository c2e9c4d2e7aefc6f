package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The domains, CQs, counters, AVs and EQs of an application, shared among threads only as far as its threading level allows. */
final class SharedObjects {
    private enum Kind {
        /** A domain serves one type of endpoint. */
        RDM_DOMAIN("dom"),
        MSG_DOMAIN("dom"),
        CQ("cq"),
        COUNTER("cntr"),
        AV("av"),
        EQ("eq");

        private final String stem;

        Kind(String stem) {
            this.stem = stem;
        }

        boolean isDomain() {
            return this == RDM_DOMAIN || this == MSG_DOMAIN;
        }
    }

    /**
     * One object.
     *
     * @param owner the thread that asked for it first
     * @param local whether that thread opens and closes it, rather than the setup and the teardown
     */
    private record Resource(Kind kind, Name name, Optional<Name> domain, OwningThread owner, boolean local) {}

    /**
     * What an endpoint is bound to.
     *
     * @param privateCqs those of its CQs that no other thread reads
     * @param local whether any of it lasts only as long as the endpoint's thread
     */
    record Bindings(
            Endpoint.Type type,
            Name domain,
            Name txCq,
            Name rxCq,
            Optional<Name> av,
            Optional<Name> eq,
            Optional<Name> counter,
            List<Name> privateCqs,
            boolean local) {
        boolean isConnected() {
            return type == Endpoint.Type.MSG;
        }

        List<Name> cqs() {
            return Stream.of(txCq, rxCq).distinct().toList();
        }

        /** What must refuse to close while the endpoint is open. */
        List<Name> all() {
            return Stream.of(cqs().stream(), av.stream(), eq.stream(), counter.stream(), Stream.of(domain))
                    .flatMap(names -> names)
                    .toList();
        }
    }

    private final Choices choices;
    private final UsageProfile usage;
    private final UniqueNames names;
    private final List<Resource> all = new ArrayList<>();
    private final List<Step> setup = new ArrayList<>();

    SharedObjects(Choices choices, UsageProfile usage, UniqueNames names) {
        this.choices = choices;
        this.usage = usage;
        this.names = names;
    }

    static Step refusedClose(Name object) {
        return Step.of(StepKind.CLOSE, Keys.OBJECT, object).expecting(Result.of(Errno.EBUSY));
    }

    Bindings bind(OwningThread owner) {
        Endpoint.Type type = choices.pick(usage.types());
        Resource domain =
                obtain(type == Endpoint.Type.RDM ? Kind.RDM_DOMAIN : Kind.MSG_DOMAIN, owner, Optional.empty());
        Resource txCq = obtain(Kind.CQ, owner, Optional.of(domain));
        Resource rxCq = usage.has(Behaviour.SPLITS_QUEUES) ? obtain(Kind.CQ, owner, Optional.of(domain)) : txCq;
        Optional<Resource> av = type == Endpoint.Type.RDM && choices.chance(25)
                ? Optional.of(obtain(Kind.AV, owner, Optional.of(domain)))
                : Optional.empty();
        Optional<Resource> eq = type == Endpoint.Type.MSG && choices.chance(70)
                ? Optional.of(obtain(Kind.EQ, owner, Optional.empty()))
                : Optional.empty();
        Optional<Resource> counter = usage.has(Behaviour.COUNTS)
                ? Optional.of(obtain(Kind.COUNTER, owner, Optional.of(domain)))
                : Optional.empty();
        boolean local = txCq.local()
                || rxCq.local()
                || Stream.of(av, eq, counter).flatMap(Optional::stream).anyMatch(Resource::local);
        return new Bindings(
                type,
                domain.name(),
                txCq.name(),
                rxCq.name(),
                av.map(Resource::name),
                eq.map(Resource::name),
                counter.map(Resource::name),
                Stream.of(txCq, rxCq)
                        .filter(cq -> cq.local() || owner.isMain)
                        .map(Resource::name)
                        .toList(),
                local);
    }

    List<Step> setup() {
        return setup;
    }

    /** The CQs that outlast the threads. */
    List<Name> lastingCqs() {
        return lasting(Kind.CQ);
    }

    List<Name> lastingEqs() {
        return lasting(Kind.EQ);
    }

    List<Name> lastingCounters() {
        return lasting(Kind.COUNTER);
    }

    /** Closes what a thread opened for itself, once its endpoints are closed. */
    List<Step> closing(OwningThread owner) {
        return close(resource -> resource.local() && resource.owner().equals(owner));
    }

    /** Closes what the setup opened, once all endpoints are closed. */
    List<Step> teardown() {
        return close(resource -> !resource.local());
    }

    private List<Name> lasting(Kind kind) {
        return all.stream()
                .filter(resource -> resource.kind() == kind && !resource.local())
                .map(Resource::name)
                .toList();
    }

    private List<Step> close(Predicate<Resource> which) {
        List<Resource> open = new ArrayList<>(all.stream().filter(which).toList());
        Collections.reverse(open);
        List<Step> steps = new ArrayList<>();
        while (!open.isEmpty()) {
            List<Resource> free = open.stream()
                    .filter(parent ->
                            open.stream().noneMatch(child -> child.domain().equals(Optional.of(parent.name()))))
                    .toList();
            Resource next = choices.pick(free);
            if (usage.has(Behaviour.CLOSES_TOO_EARLY) && usage.controlCallsSucceed() && choices.chance(30)) {
                next.domain().ifPresent(domain -> steps.add(refusedClose(domain)));
            }
            steps.add(Step.of(StepKind.CLOSE, Keys.OBJECT, next.name()));
            open.remove(next);
        }
        return steps;
    }

    private Resource obtain(Kind kind, OwningThread owner, Optional<Resource> domain) {
        boolean isDomain = kind.isDomain();
        boolean crossesThreads = isDomain ? usage.threadsShareDomains() : usage.isThreadSafe();
        List<Resource> usable = all.stream()
                .filter(known -> known.kind() == kind && known.domain().equals(domain.map(Resource::name)))
                .filter(known -> known.owner().equals(owner) || (crossesThreads && !known.local()))
                .toList();
        boolean wantsNew = isDomain
                ? usage.has(Behaviour.HAS_SEVERAL_DOMAINS) && choices.chance(60)
                : !usage.has(Behaviour.SHARES_QUEUES) || choices.chance(25);
        return usable.isEmpty() || wantsNew ? create(kind, owner, domain) : choices.pick(usable);
    }

    /** Without resource management, a CQ that overflows is the application's fault. */
    private Optional<Integer> cqSize() {
        return usage.has(Behaviour.HAS_SMALL_QUEUES) && usage.domain().resourceManagement()
                ? Optional.of(choices.pick(List.of(2, 4)))
                : Optional.empty();
    }

    private Resource create(Kind kind, OwningThread owner, Optional<Resource> domain) {
        boolean mayBeLocal = !owner.isMain
                && usage.has(Behaviour.OPENS_QUEUES_IN_THREADS)
                && (!kind.isDomain() || usage.has(Behaviour.HAS_SEVERAL_DOMAINS));
        boolean local = domain.filter(Resource::local).isPresent() || (mayBeLocal && choices.chance(70));
        String name = names.next(kind.stem);
        Resource made = new Resource(kind, Name.of(name), domain.map(Resource::name), owner, local);
        Step open = switch (kind) {
            case RDM_DOMAIN, MSG_DOMAIN ->
                Step.making(StepKind.OPEN_DOMAIN, name)
                        .with(Keys.THREADING, usage.domain().threading())
                        .with(Keys.PROGRESS, usage.domain().progress())
                        .with(Keys.RESOURCE_MANAGEMENT, usage.domain().resourceManagement())
                        .with(Keys.SOURCE_ADDRESSES, usage.domain().sourceAddresses());
            case CQ ->
                Step.making(StepKind.OPEN_CQ, name)
                        .with(Keys.WAIT_OBJECT, usage.has(Behaviour.BLOCKS))
                        .withOptional(Keys.CQ_SIZE, cqSize());
            case COUNTER ->
                Step.making(StepKind.OPEN_COUNTER, name).with(Keys.WAIT_OBJECT, usage.has(Behaviour.BLOCKS));
            case AV -> Step.making(StepKind.OPEN_AV, name);
            case EQ -> Step.making(StepKind.OPEN_EQ, name);
        };
        (local ? owner.opening : setup).add(open.withOptional(Keys.DOMAIN, made.domain()));
        all.add(made);
        return made;
    }
}
