package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableMap;
import epsim.core.Finding;
import epsim.core.Heap;
import epsim.core.Options;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import java.time.Duration;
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
                new Call.OpenCq("cq", DOM, flip()),
                new Call.OpenCq("cq2", DOM, flip()),
                new Call.OpenAv("av", DOM),
                new Call.OpenEq("eq"),
                endpoint("null"),
                endpoint("link", Optional.empty(), Optional.of(Endpoint.Type.MSG)),
                new Step.Allocate("buf", 1 << 30),
                new Step.NewMutex("m"),
                new Call.Own("make", Map.of("name", "w")),
                post(Optional.of("op")));
        return Scenario.builder("fake")
                .title(pick(TEXTS))
                .status(maybe(pick(List.of(Scenario.Status.values()))))
                .memory(pick(List.of(Options.Memory.values())))
                .seeds(flip() ? OptionalLong.of(Limits.SEEDS) : OptionalLong.empty())
                .settings(flip() ? ImmutableMap.of("depth", "7", "refuses", "no") : Map.of())
                .peers(List.of(
                        new Scenario.Peer(
                                PEER.simple(),
                                some(() -> new Step.PeerSend(
                                        Name.in("flow", Name.Owner.EVERY_COPY, "own"), size(), count(), number()))),
                        new Scenario.Peer("idle", List.of())))
                .setup(setup)
                .threads(List.of(
                        new Scenario.ThreadSpec("flow", 2, List.of(endpoint("own"))),
                        new Scenario.ThreadSpec("worker", count(), some(() -> step(3)))))
                .teardown(some(() -> step(3)))
                .faults(some(() -> fault(count())))
                .expect(some(this::expectation))
                .build();
    }

    private Step step(int depth) {
        Supplier<List<Step>> body = () -> depth == 0 ? List.of() : some(() -> step(depth - 1));
        return this.<Supplier<Step>>pick(List.of(
                        this::call,
                        this::call,
                        this::call,
                        this::poll,
                        () -> new Step.Expecting(call(), new Result(some(() -> pick(List.of(0, -16, -125, -999))))),
                        () -> fault(1),
                        () -> pick(List.of(new Step.Free(BUFFER), new Step.Signal("go"), new Step.Sleep(time()))),
                        () -> new Step.Repeat(count(), maybe(EP), body.get()),
                        () -> new Step.IfError(EP, body.get()),
                        () -> new Step.Lock(MUTEX, body.get()),
                        () -> new Step.Maybe(body.get()),
                        () -> new Step.OneOf(List.of(body.get(), body.get()))))
                .get();
    }

    private Call call() {
        return pick(List.of(
                domain("spare"),
                endpoint("extra", maybe(Name.of("av")), maybe(Endpoint.Type.RDM)),
                new Call.RegisterMemory("mr", DOM, BUFFER),
                new Call.Enable(EP),
                new Call.Close(pick(List.of(CQ, Name.in("flow", 1, "own"))), flip()),
                new Call.InsertAddress(EP, PEER),
                new Call.RemoveAddress(Name.of("av"), PEER),
                new Call.Connect(LINK, PEER, flip()),
                new Call.Shutdown(LINK),
                post(maybe("op")),
                post(Optional.empty()),
                new Call.Cancel(OPERATION),
                new Call.Wait(pick(List.of(EP, OPERATION, Name.of("flow"))), flip()),
                new Call.SignalCq(CQ),
                new Call.Own("poke", ImmutableMap.of("widget", "w", "error", "3"))));
    }

    private Call domain(String name) {
        return new Call.OpenDomain(
                name,
                new Domain.Attributes(
                        pick(List.of(Domain.Threading.values())),
                        pick(List.of(Domain.Progress.values())),
                        flip(),
                        flip()));
    }

    private Call endpoint(String name, Optional<Name> av, Optional<Endpoint.Type> type) {
        return new Call.OpenEndpoint(
                name, DOM, maybe(CQ), maybe(pick(List.of(CQ, Name.of("cq2")))), av, maybe(Name.of("eq")), type, flip());
    }

    private Call post(Optional<String> name) {
        Call.Verb verb = pick(List.of(Call.Verb.values()));
        boolean multi = verb == Call.Verb.MULTI_RECEIVE;
        return new Call.Post(
                verb,
                LINK,
                multi ? Optional.empty() : maybe(PEER),
                size(),
                count(),
                multi || verb == Call.Verb.READ ? OptionalLong.empty() : number(),
                maybe(BUFFER),
                name,
                multi ? size() : 0);
    }

    private Step poll() {
        boolean blocking = flip();
        List<Name> cqs = some(() -> CQ);
        return new Step.Poll(
                cqs,
                cqs.isEmpty() || flip() ? List.of(Name.of("eq")) : List.of(),
                some(() -> pick(List.of(OPERATION, Name.of("flow")))),
                pick(List.of(1, Step.Poll.DEFAULT_BATCH)),
                blocking,
                blocking ? maybe(time()) : Optional.empty(),
                maybe(MUTEX));
    }

    private Fault fault(int times) {
        return pick(List.of(
                new Fault.PeerDies(PEER), new Fault.PeerRestarts(PEER), new Fault.Point(Heap.ALLOCATION_FAILS, times)));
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

    private OptionalLong number() {
        return flip() ? OptionalLong.of(pick(List.of(1L, Long.MAX_VALUE))) : OptionalLong.empty();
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

    private static Call.OpenEndpoint endpoint(String name) {
        Optional<Name> none = Optional.empty();
        return new Call.OpenEndpoint(name, DOM, Optional.of(CQ), Optional.of(CQ), none, none, Optional.empty(), true);
    }
}
