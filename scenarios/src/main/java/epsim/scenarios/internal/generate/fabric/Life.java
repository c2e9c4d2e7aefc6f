package epsim.scenarios.internal.generate.fabric;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Heap;
import epsim.models.fabric.Endpoint;
import epsim.scenarios.internal.generate.Choices;
import epsim.scenarios.internal.generate.fabric.Style.Habit;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Call.Verb;
import epsim.scenarios.internal.language.Fault;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** One endpoint from its open to its close. Each action is offered only in a state in which the rules allow it. */
final class Life {
    private static final int MOST_ACTIONS = 12;
    private static final long BUFFER_BYTES = 1 << 20;
    private static final long MIN_FREE = 64;

    /**
     * Whom the endpoint talks to.
     *
     * @param inStep whether its one peer talks to nobody else and sends just what is received, so that every receive
     *     is sure to complete
     */
    record Partners(List<Name> peers, boolean inStep) {}

    /** A message that a peer sends to this endpoint. */
    record Inbound(Name peer, long size, int count, OptionalLong tag) {}

    final String name;

    /** The steps that define the endpoint and its memory. They stay in one thread. */
    final List<Step> opening = new ArrayList<>();

    final List<Step> use = new ArrayList<>();
    final List<Inbound> inbound = new ArrayList<>();

    private final Choices choices;
    private final Style style;
    private final Names names;
    private final Resources.Bindings bound;
    private final Partners partners;
    private final Name self;
    private final Optional<String> buffer;
    private final Optional<String> region;

    /** The operations that have not been waited for. */
    private final List<Call.Post> outstanding = new ArrayList<>();

    /** Those of them that are sure to complete. */
    private final List<Call.Post> due = new ArrayList<>();

    /** The peers that have ever been in the AV, and those of them that are not now. */
    private final Set<Name> inserted = new LinkedHashSet<>();

    private final Set<Name> removed = new LinkedHashSet<>();
    private boolean maySend = true;
    private boolean shutDown;

    Life(Choices choices, Style style, Names names, Resources.Bindings bound, Partners partners) {
        this.choices = choices;
        this.style = style;
        this.names = names;
        this.bound = bound;
        this.partners = partners;
        name = names.next("ep");
        self = Name.of(name);
        buffer = style.has(Habit.OWNS_MEMORY) ? Optional.of(names.next("buf")) : Optional.empty();
        region = buffer.filter(unused -> choices.chance(50)).map(unused -> names.next("mr"));
        open();
        for (int actions = 0; actions < MOST_ACTIONS && choices.chance(actions == 0 ? 90 : 78); actions++) {
            choices.pick(possibleActions()).run();
        }
        while (style.predictable() && !due.isEmpty()) {
            await(due.get(0));
        }
    }

    /** Closes the endpoint, and only then gives up its memory. {@code naming} says how the closer sees an object. */
    List<Step> closing(Function<String, Name> naming) {
        List<Step> steps = new ArrayList<>(List.of(new Call.Close(naming.apply(name), false)));
        region.ifPresent(mr -> steps.add(new Call.Close(naming.apply(mr), false)));
        buffer.ifPresent(memory -> steps.add(new Step.Free(naming.apply(memory))));
        return steps;
    }

    /** Some rounds of reads of the endpoint's queues. */
    Step poll() {
        boolean blocking = style.has(Habit.BLOCKS) && choices.chance(50);
        Step round = Draft.poll(choices, bound.cqs(), bound.eq().stream().toList(), List.of(), blocking);
        int times = choices.pick(List.of(1, 1, 1, 2, 4));
        return times == 1 ? round : new Step.Repeat(times, Optional.empty(), List.of(round));
    }

    private boolean isConnected() {
        return bound.type() == Endpoint.Type.MSG;
    }

    private void open() {
        buffer.ifPresent(memory -> opening.add(new Step.Allocate(memory, BUFFER_BYTES)));
        region.ifPresent(mr -> opening.add(new Call.RegisterMemory(mr, bound.domain(), Name.of(buffer.orElseThrow()))));
        boolean late = style.has(Habit.ENABLES_LATE);
        opening.add(new Call.OpenEndpoint(
                name,
                bound.domain(),
                Optional.of(bound.txCq()),
                Optional.of(bound.rxCq()),
                bound.av(),
                bound.eq(),
                Optional.of(bound.type()).filter(type -> isConnected()),
                !late));
        if (late) {
            use.add(new Call.Enable(self));
        }
        if (isConnected()) {
            if (style.has(Habit.RECEIVES) && choices.chance(30)) {
                receive();
            }
            maySend = partners.inStep() || style.predictable() || !choices.chance(25);
            use.add(new Call.Connect(self, partners.peers().get(0), maySend));
        }
    }

    private List<Runnable> possibleActions() {
        List<Runnable> actions = new ArrayList<>();
        boolean sends = maySend && !shutDown;
        offer(actions, 3, !style.predictable(), () -> use.add(poll()));
        offer(actions, 4, sends && (style.has(Habit.SENDS) || style.predictable()), this::send);
        offer(
                actions,
                2,
                sends && style.has(Habit.READS) && !partners.inStep(),
                () -> transmit(Verb.READ, OptionalLong.empty()));
        offer(actions, 2, !shutDown && style.has(Habit.RECEIVES), this::receive);
        offer(actions, 2, getsUnaskedMessages(), this::beSentTo);
        offer(actions, 3, style.mayWait() && !due.isEmpty(), () -> await(choices.pick(due)));
        offer(actions, 1, style.has(Habit.CANCELS) && !cancellable().isEmpty(), this::cancel);
        offer(actions, 1, style.has(Habit.SHUTS_DOWN) && isConnected() && !style.predictable(), this::shutDown);
        offer(actions, 2, style.has(Habit.REMOVES_ADDRESSES) && !idlePeers().isEmpty(), this::removeAddress);
        offer(
                actions,
                1,
                style.has(Habit.BLOCKS) && !style.predictable(),
                () -> use.add(new Call.SignalCq(bound.txCq())));
        offer(
                actions,
                1,
                style.has(Habit.CLOSES_TOO_EARLY) && style.controlCallsSucceed(),
                () -> use.add(Resources.refusedClose(choices.pick(bound.all()))));
        offer(actions, 2, style.faultPoints().contains(Heap.ALLOCATION_FAILS), this::runOutOfMemory);
        return actions;
    }

    private static void offer(List<Runnable> actions, int weight, boolean allowed, Runnable action) {
        actions.addAll(Collections.nCopies(allowed ? weight : 0, action));
    }

    /** Left to chance, the failure would mostly strike one of the many allocations of the setup. */
    private void runOutOfMemory() {
        use.add(new Fault.Point(Heap.ALLOCATION_FAILS, 1));
    }

    private void send() {
        transmit(style.has(Habit.VECTORS) ? Verb.SEND_VECTOR : Verb.SEND, tag());
    }

    private void transmit(Verb verb, OptionalLong tag) {
        Name peer = choices.pick(partners.peers());
        inserted.add(peer);
        if (removed.remove(peer)) {
            use.add(new Call.InsertAddress(self, peer));
        }
        expect(post(verb, Optional.of(peer).filter(unused -> !isConnected()), size(), count(), tag));
    }

    /** On a stream, the response to a read can be stuck behind a message that no receive is posted for. */
    private void expect(Call.Post post) {
        if (!shutDown && !due.contains(post) && !(post.verb() == Verb.READ && getsUnaskedMessages())) {
            due.add(post);
        }
    }

    private boolean getsUnaskedMessages() {
        return style.has(Habit.IS_SENT_TO) && !partners.inStep() && !style.predictable();
    }

    private void receive() {
        if (style.has(Habit.MULTI_RECEIVES) && !isConnected() && !partners.inStep() && choices.chance(50)) {
            post(Verb.MULTI_RECEIVE, Optional.empty(), 2 * size(), 1, OptionalLong.empty());
            return;
        }
        Call.Post post = post(Verb.RECEIVE, Optional.empty(), size(), count(), tag());
        if (partners.inStep()) {
            inbound.add(new Inbound(partners.peers().get(0), post.size(), post.count(), post.tag()));
            due.add(post);
        }
    }

    /** The message may find a receive, wait for one, or never get one. */
    private void beSentTo() {
        inbound.add(new Inbound(choices.pick(partners.peers()), size(), count(), tag()));
    }

    @CanIgnoreReturnValue
    private Call.Post post(Verb verb, Optional<Name> peer, long size, int count, OptionalLong tag) {
        boolean named = style.mayWait() || style.has(Habit.CANCELS);
        // Any number of operations may send from one buffer at once, but none may fill it meanwhile.
        Optional<Name> source = buffer.filter(unused -> !verb.fillsBuffer()).map(Name::of);
        Call.Post post = new Call.Post(
                verb,
                self,
                peer,
                size,
                count,
                tag,
                source,
                named ? Optional.of(names.next("op")) : Optional.empty(),
                verb == Verb.MULTI_RECEIVE ? MIN_FREE : 0);
        use.add(post);
        outstanding.add(post);
        return post;
    }

    private void await(Call.Post post) {
        Name operation = Name.of(post.name().orElseThrow());
        use.add(new Call.Wait(operation, true));
        due.remove(post);
        outstanding.remove(post);
        if (style.has(Habit.OWNS_MEMORY)) {
            use.add(new Step.Free(operation));
        }
    }

    /** A cancel must not take away a receive that a peer's message is counted on to find. */
    private List<Call.Post> cancellable() {
        return outstanding.stream()
                .filter(post -> post.verb().receives() ? !partners.inStep() : !style.predictable())
                .toList();
    }

    private void cancel() {
        Call.Post post = choices.pick(cancellable());
        use.add(new Call.Cancel(Name.of(post.name().orElseThrow())));
        expect(post);
    }

    /** It may drop operations without a completion. Clean-up code often calls it a second time. */
    private void shutDown() {
        use.add(new Step.Expecting(new Call.Shutdown(self), Result.ANY));
        shutDown = true;
        due.clear();
    }

    /** The peers in the endpoint's own AV that none of its operations is in flight to. */
    private List<Name> idlePeers() {
        if (isConnected() || bound.av().isPresent() || partners.inStep() || !style.controlCallsSucceed()) {
            return List.of();
        }
        return partners.peers().stream()
                .filter(peer -> !removed.contains(peer))
                .filter(peer ->
                        outstanding.stream().noneMatch(post -> post.peer().equals(Optional.of(peer))))
                .toList();
    }

    private void removeAddress() {
        Name peer = choices.pick(idlePeers());
        if (inserted.add(peer)) {
            use.add(0, new Call.InsertAddress(self, peer));
        }
        use.add(new Call.RemoveAddress(self, peer));
        removed.add(peer);
    }

    private long size() {
        return choices.pick(style.sizes());
    }

    private int count() {
        return choices.pick(List.of(1, 1, 1, 2, 2, 3));
    }

    /** A connected endpoint has neither tags nor multi-receive buffers, unless it is bound to a shared receive context. */
    private OptionalLong tag() {
        return style.has(Habit.TAGS) && !isConnected() && choices.chance(80)
                ? OptionalLong.of(choices.between(1, 2))
                : OptionalLong.empty();
    }
}
