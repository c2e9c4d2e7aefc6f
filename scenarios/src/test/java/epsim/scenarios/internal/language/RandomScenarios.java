package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableMap;
import epsim.core.Finding;
import epsim.core.Heap;
import epsim.core.Options;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Valid scenarios that use every step and key, and awkward text. They are for reading and writing, not for running. */
final class RandomScenarios {
    private static final List<String> TEXTS = List.of(
            "",
            "null",
            "~",
            "a: b",
            "- x",
            "#",
            " padded ",
            "two\nlines",
            "\"'\\",
            "{[",
            "\u00e9\u9818\ud83d\ude00",
            "\0\u0085\u2028\ufeff",
            "-",
            "Plain, isn't it",
            "a #b");
    private static final Name DOM = Name.of("dom");
    private static final Name CQ = Name.of("cq");
    private static final Name EP = Name.of("null");
    private static final Name LINK = Name.of("link");
    private static final Name PEER = Name.of("p\u00e9er");
    private static final Name BUFFER = Name.of("buf");
    private static final Name OPERATION = Name.of("op");
    private static final Name COUNTER = Name.of("cntr");
    private static final Name LISTENER = Name.of("server");
    private static final Name MUTEX = Name.of("m");

    private final Random random;

    private RandomScenarios(long seed) {
        random = new Random(seed);
    }

    static Scenario of(long seed) {
        return new RandomScenarios(seed).scenario();
    }

    private Scenario scenario() {
        List<Step> setup = List.of(
                domain("dom"),
                cq("cq"),
                cq("cq2"),
                Step.making(StepKind.OPEN_AV, "av").with(Keys.DOMAIN, DOM),
                Step.making(StepKind.OPEN_EQ, "eq"),
                Step.making(StepKind.OPEN_COUNTER, "cntr")
                        .with(Keys.DOMAIN, DOM)
                        .with(Keys.WAIT_OBJECT, flip()),
                endpoint("null"),
                endpoint("link", Optional.empty(), Optional.of(Endpoint.Type.MSG)),
                Step.making(StepKind.ALLOCATE, "buf").with(Keys.CAPACITY, 1L << 30),
                Step.making(StepKind.LISTEN, "server").with(Keys.EQ, Name.of("eq")),
                endpoint("called", Optional.empty(), Optional.of(Endpoint.Type.MSG))
                        .with(Keys.REQUEST_OF, LISTENER),
                Step.making(StepKind.REGISTER_MEMORY, "window")
                        .with(Keys.DOMAIN, DOM)
                        .with(Keys.REGISTERED, BUFFER)
                        .with(Keys.REMOTE, true)
                        .withOptional(Keys.REGION_ENDPOINT, maybe(EP)),
                peek(Keys.Found.CLAIM).with(Keys.OPERATION_NAME, "probe"),
                Step.making(StepKind.NEW_MUTEX, "m"),
                Step.own("make", Map.of("name", "w")),
                post(Optional.of("op")));
        return Scenario.builder("fake")
                .title(pick(TEXTS))
                .status(maybe(pick(List.of(Scenario.Status.values()))))
                .memory(pick(List.of(Options.Memory.values())))
                .seeds(flip() ? OptionalLong.of(Limits.SEEDS) : OptionalLong.empty())
                .settings(flip() ? ImmutableMap.of("depth", "7", "refuses", "no") : Map.of())
                .peers(List.of(
                        new Scenario.Peer(PEER.simple(), some(this::peerStep)), new Scenario.Peer("idle", List.of())))
                .setup(setup)
                .threads(List.of(
                        new Scenario.ThreadSpec("flow", 2, List.of(endpoint("own"))),
                        new Scenario.ThreadSpec("worker", count(), some(() -> step(3)))))
                .teardown(some(() -> step(3)))
                .faults(some(() -> fault(count())))
                .expect(some(this::expectation))
                .build();
    }

    private Step peerStep() {
        Name every = Name.in("flow", Name.Owner.EVERY_COPY, "own");
        Name window = Name.of("window");
        return pick(List.of(
                flagged(Step.of(StepKind.PEER_SEND, Keys.RECEIVER, every)
                        .with(Keys.SIZE, size())
                        .with(Keys.COUNT, count())
                        .withOptional(Keys.TAG, number())),
                flagged(Step.of(StepKind.PEER_WRITE, Keys.RECEIVER, every).with(Keys.REGION, window)),
                Step.of(StepKind.PEER_READ, Keys.READ_THROUGH, EP).with(Keys.REGION, window),
                Step.of(StepKind.PEER_CONNECT, Keys.LISTENER, LISTENER)));
    }

    private Step flagged(Step transfer) {
        return transfer.with(Keys.DATA, flip()).with(Keys.DELIVERY_COMPLETE, flip());
    }

    private Step peek(Keys.Found then) {
        return Step.of(StepKind.PEEK, Keys.ENDPOINT, EP)
                .with(Keys.SOUGHT_TAG, 3L)
                .withOptional(Keys.FROM, maybe(PEER))
                .with(Keys.THEN, then);
    }

    private Step step(int depth) {
        Supplier<List<Step>> body = () -> depth == 0 ? List.of() : some(() -> step(depth - 1));
        return this.<Supplier<Step>>pick(List.of(
                        this::call,
                        this::call,
                        this::call,
                        this::poll,
                        () -> call().expecting(new Result(some(() -> pick(List.of(0, -16, -125, -999))))),
                        () -> fault(1),
                        () -> pick(List.of(
                                Step.of(StepKind.FREE, Keys.MEMORY, BUFFER),
                                Step.making(StepKind.SIGNAL, "go"),
                                Step.of(StepKind.SLEEP, Keys.TIME, time()))),
                        () -> Step.of(StepKind.REPEAT, Keys.TIMES, count())
                                .withOptional(Keys.UNTIL_ERROR, maybe(EP))
                                .withBodies(List.of(body.get())),
                        () -> Step.of(StepKind.IF_ERROR, Keys.ENDPOINT, EP).withBodies(List.of(body.get())),
                        () -> Step.of(StepKind.LOCK, Keys.MUTEX, MUTEX).withBodies(List.of(body.get())),
                        () -> Step.of(StepKind.MAYBE).withBodies(List.of(body.get())),
                        () -> Step.of(StepKind.ONE_OF).withBodies(List.of(body.get(), body.get()))))
                .get();
    }

    private Step call() {
        return pick(List.of(
                domain("spare"),
                endpoint("extra", maybe(Name.of("av")), maybe(Endpoint.Type.RDM)),
                Step.making(StepKind.REGISTER_MEMORY, "mr")
                        .with(Keys.DOMAIN, DOM)
                        .with(Keys.REGISTERED, BUFFER),
                Step.of(StepKind.ENABLE, Keys.ENDPOINT, EP),
                Step.of(StepKind.CLOSE, Keys.OBJECT, pick(List.of(CQ, Name.in("flow", 1, "own"))))
                        .with(Keys.RETRY, flip()),
                Step.of(StepKind.INSERT_ADDRESS, Keys.AV, EP).with(Keys.PEER, PEER),
                Step.of(StepKind.REMOVE_ADDRESS, Keys.AV, Name.of("av")).with(Keys.PEER, PEER),
                Step.of(StepKind.CONNECT, Keys.MSG_ENDPOINT, LINK)
                        .with(Keys.CONNECT_TO, PEER)
                        .with(Keys.AWAIT_CONNECTION, flip()),
                Step.of(StepKind.SHUTDOWN, Keys.MSG_ENDPOINT, LINK),
                post(maybe("op")),
                post(Optional.empty()),
                flagged(Verb.WRITE.step().with(Keys.ENDPOINT, LINK)),
                Verb.SEND.step().with(Keys.ENDPOINT, LINK).with(Keys.INJECT, true),
                peek(pick(List.of(Keys.Found.values()))),
                Step.of(StepKind.CLAIM, Keys.CLAIMED, Name.of("probe"))
                        .with(Keys.SIZE, size())
                        .with(Keys.DISCARD, flip()),
                Step.of(StepKind.ACCEPT, Keys.ACCEPTING, Name.of("called")).with(Keys.AWAIT_CONNECTION, flip()),
                Step.of(StepKind.REJECT, Keys.LISTENER, LISTENER),
                Step.of(StepKind.WAIT_COUNTER, Keys.COUNTER, COUNTER)
                        .with(Keys.VALUE, 2L)
                        .with(Keys.BLOCKS_ON_COUNTER, flip())
                        .withOptional(Keys.GIVE_UP_AFTER, maybe(time())),
                Step.of(StepKind.WAIT).withAll(Keys.FOR, List.of(EP, OPERATION)).with(Keys.GIVE_UP_AFTER, time()),
                Step.of(StepKind.CANCEL, Keys.OPERATION, OPERATION),
                Step.of(StepKind.WAIT, Keys.FOR, pick(List.of(EP, OPERATION, Name.of("flow"))))
                        .with(Keys.POLLS, flip()),
                Step.of(StepKind.SIGNAL_CQ, Keys.CQ, CQ),
                Step.own("poke", ImmutableMap.of("widget", "w", "error", "3"))));
    }

    private Step domain(String name) {
        return Step.making(StepKind.OPEN_DOMAIN, name)
                .with(Keys.THREADING, pick(List.of(Domain.Threading.values())))
                .with(Keys.PROGRESS, pick(List.of(Domain.Progress.values())))
                .with(Keys.RESOURCE_MANAGEMENT, flip())
                .with(Keys.SOURCE_ADDRESSES, flip());
    }

    private Step cq(String name) {
        return Step.making(StepKind.OPEN_CQ, name)
                .with(Keys.DOMAIN, DOM)
                .with(Keys.WAIT_OBJECT, flip())
                .withOptional(Keys.CQ_SIZE, maybe(count()));
    }

    private Step endpoint(String name, Optional<Name> av, Optional<Endpoint.Type> type) {
        return endpoint(name)
                .withOptional(Keys.TX_CQ, maybe(CQ))
                .withOptional(Keys.RX_CQ, maybe(pick(List.of(CQ, Name.of("cq2")))))
                .withOptional(Keys.BOUND_AV, av)
                .withOptional(Keys.BOUND_EQ, maybe(Name.of("eq")))
                .withOptional(
                        pick(List.of(Keys.SEND_COUNTER, Keys.RECEIVE_COUNTER, Keys.RMA_COUNTER, Keys.TARGET_COUNTER)),
                        maybe(COUNTER))
                .withOptional(Keys.TYPE, type)
                .with(Keys.ENABLED, flip());
    }

    private Step post(Optional<String> name) {
        Verb verb = pick(List.copyOf(EnumSet.complementOf(EnumSet.of(Verb.PEEK))));
        boolean multi = verb == Verb.MULTI_RECEIVE;
        return verb.step()
                .with(Keys.ENDPOINT, LINK)
                .withOptional(verb.peerKey(), multi ? Optional.empty() : maybe(PEER))
                .with(Keys.SIZE, size())
                .with(Keys.COUNT, count())
                .withOptional(Keys.TAG, multi || verb == Verb.READ || verb == Verb.WRITE ? Optional.empty() : number())
                .withOptional(Keys.BUFFER, maybe(BUFFER))
                .withOptional(Keys.OPERATION_NAME, name)
                .withOptional(Keys.MIN_FREE, multi ? Optional.of(size()) : Optional.empty());
    }

    private Step poll() {
        boolean blocking = flip();
        List<Name> cqs = some(() -> CQ);
        return Step.of(StepKind.POLL)
                .withAll(Keys.CQS, cqs)
                .withAll(Keys.EQS, cqs.isEmpty() || flip() ? List.of(Name.of("eq")) : List.of())
                .withAll(Keys.UNTIL, some(() -> pick(List.of(OPERATION, Name.of("flow")))))
                .withAll(Keys.COUNTERS, some(() -> COUNTER))
                .withOptional(Keys.REMOTE_WRITES, cqs.isEmpty() ? Optional.empty() : maybe(count()))
                .with(Keys.BATCH, pick(List.of(1, 16)))
                .with(Keys.BLOCKING, blocking)
                .withOptional(Keys.TIMEOUT, blocking ? maybe(time()) : Optional.empty())
                .withOptional(Keys.READ_MUTEX, maybe(MUTEX));
    }

    private Step fault(int times) {
        return pick(List.of(
                Step.of(StepKind.PEER_DIES, Keys.PEER, PEER),
                Step.of(StepKind.PEER_RESTARTS, Keys.PEER, PEER),
                Step.faultPoint(Heap.ALLOCATION_FAILS, times)));
    }

    private Expectation expectation() {
        return flip()
                ? new Expectation.Exit(pick(TEXTS), List.of())
                : new Expectation.Failure(
                        pick(List.of(Finding.Kind.values())), some(() -> pick(TEXTS)), maybe(pick(TEXTS)), List.of());
    }

    private long size() {
        return (long) pick(List.of(0, 1, 64, 1000)) << (5 * random.nextInt(4));
    }

    private Duration time() {
        return Duration.ofNanos(pick(List.of(0L, 1L, 1500L, 2_000_000L, 120_000_000_000L)));
    }

    private Optional<Long> number() {
        return flip() ? Optional.of(pick(List.of(1L, Long.MAX_VALUE))) : Optional.empty();
    }

    private int count() {
        return 1 + random.nextInt(3);
    }

    private boolean flip() {
        return random.nextBoolean();
    }

    private <T> Optional<T> maybe(T value) {
        return flip() ? Optional.of(value) : Optional.empty();
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private <T> List<T> some(Supplier<T> item) {
        return Stream.generate(item).limit(random.nextInt(4)).toList();
    }

    private static Step endpoint(String name) {
        return Step.making(StepKind.OPEN_ENDPOINT, name)
                .with(Keys.DOMAIN, DOM)
                .with(Keys.TX_CQ, CQ)
                .with(Keys.RX_CQ, CQ);
    }
}
