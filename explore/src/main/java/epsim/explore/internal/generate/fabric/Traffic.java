package epsim.explore.internal.generate.fabric;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Verb;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one endpoint exchanges with its peers, and which of its operations may be waited for or cancelled. */
final class Traffic {

    /** The endpoint, and the memory of its own that it sends from, if any. */
    record Source(Name endpoint, SharedObjects.Bindings bound, Optional<Name> buffer) {}

    /**
     * Whom the endpoint talks to.
     *
     * @param inStep whether its one peer talks to nobody else and sends just what is received, so that every receive
     *     is sure to complete
     */
    record Partners(List<Name> peers, boolean inStep) {}

    /** A message that a peer sends to this endpoint. */
    record Inbound(Name peer, long size, int count, Optional<Long> tag) {}

    final List<Inbound> inbound = new ArrayList<>();

    private final Choices choices;
    private final UsageProfile usage;
    private final UniqueNames names;
    private final Name self;
    private final SharedObjects.Bindings bound;
    private final Optional<Name> buffer;
    private final Partners partners;
    private final List<Step> use;

    /** The operations that have not been waited for. */
    private final List<Step> outstanding = new ArrayList<>();

    /** Those of them that are sure to complete. */
    private final List<Step> due = new ArrayList<>();

    /** The peers that have ever been in the AV, and those of them that are not now. */
    private final Set<Name> inserted = new LinkedHashSet<>();

    private final Set<Name> removed = new LinkedHashSet<>();
    private boolean maySend = true;
    private boolean shutDown;

    /** It adds its steps to {@code use}. */
    Traffic(Choices choices, UsageProfile usage, UniqueNames names, Source source, Partners partners, List<Step> use) {
        this.choices = choices;
        this.usage = usage;
        this.names = names;
        self = source.endpoint();
        bound = source.bound();
        buffer = source.buffer();
        this.partners = partners;
        this.use = use;
    }

    /** An application that does not wait for the connection never sends on it. */
    void connect() {
        if (usage.has(Behaviour.RECEIVES) && choices.chance(30)) {
            receive();
        }
        maySend = partners.inStep() || usage.predictable() || !choices.chance(25);
        use.add(Step.of(StepKind.CONNECT, Keys.MSG_ENDPOINT, self)
                .with(Keys.CONNECT_TO, partners.peers().get(0))
                .with(Keys.AWAIT_CONNECTION, maySend));
    }

    /** Each move is offered only in a state in which the rules allow it. */
    void offerTo(Moves moves) {
        boolean sends = maySend && !shutDown;
        moves.offer(4, sends && (usage.has(Behaviour.SENDS) || usage.predictable()), this::send);
        moves.offer(2, sends && usage.has(Behaviour.READS) && !partners.inStep(), this::read);
        moves.offer(2, !shutDown && usage.has(Behaviour.RECEIVES), this::receive);
        moves.offer(2, getsUnaskedMessages(), this::beSentTo);
        moves.offer(3, usage.mayWait() && !due.isEmpty(), () -> await(choices.pick(due)));
        moves.offer(1, usage.has(Behaviour.CANCELS) && !cancellable().isEmpty(), this::cancel);
        moves.offer(1, usage.has(Behaviour.SHUTS_DOWN) && bound.isConnected() && !usage.predictable(), this::shutDown);
        moves.offer(2, usage.has(Behaviour.REMOVES_ADDRESSES) && !idlePeers().isEmpty(), this::removeAddress);
    }

    /** Waits for each operation that is sure to complete. */
    void awaitAll() {
        while (!due.isEmpty()) {
            await(due.get(0));
        }
    }

    private void read() {
        transmit(Verb.READ, Optional.empty());
    }

    private void send() {
        transmit(usage.has(Behaviour.VECTORS) ? Verb.SEND_VECTOR : Verb.SEND, tag());
    }

    private void transmit(Verb verb, Optional<Long> tag) {
        Name peer = choices.pick(partners.peers());
        inserted.add(peer);
        if (removed.remove(peer)) {
            use.add(Step.of(StepKind.INSERT_ADDRESS, Keys.AV, self).with(Keys.PEER, peer));
        }
        expect(post(verb, Optional.of(peer).filter(unused -> !bound.isConnected()), size(), count(), tag));
    }

    /** On a stream, the response to a read can be stuck behind a message that no receive is posted for. */
    private void expect(Step post) {
        if (!shutDown && !due.contains(post) && !(Verb.of(post) == Verb.READ && getsUnaskedMessages())) {
            due.add(post);
        }
    }

    private boolean getsUnaskedMessages() {
        return usage.has(Behaviour.IS_SENT_TO) && !partners.inStep() && !usage.predictable();
    }

    private void receive() {
        if (usage.has(Behaviour.MULTI_RECEIVES) && !bound.isConnected() && !partners.inStep() && choices.chance(50)) {
            post(Verb.MULTI_RECEIVE, Optional.empty(), 2 * size(), 1, Optional.empty());
            return;
        }
        Step post = post(Verb.RECEIVE, Optional.empty(), size(), count(), tag());
        if (partners.inStep()) {
            inbound.add(new Inbound(
                    partners.peers().get(0), post.get(Keys.SIZE), post.get(Keys.COUNT), post.find(Keys.TAG)));
            due.add(post);
        }
    }

    /** The message may find a receive, wait for one, or never get one. */
    private void beSentTo() {
        inbound.add(new Inbound(choices.pick(partners.peers()), size(), count(), tag()));
    }

    @CanIgnoreReturnValue
    private Step post(Verb verb, Optional<Name> peer, long size, int count, Optional<Long> tag) {
        boolean named = usage.mayWait() || usage.has(Behaviour.CANCELS);
        // Any number of operations may send from one buffer at once, but none may fill it meanwhile.
        Optional<Name> source = buffer.filter(unused -> !verb.fillsBuffer());
        Step post = verb.step()
                .with(Keys.ENDPOINT, self)
                .withOptional(verb.peerKey(), peer)
                .with(Keys.SIZE, size)
                .with(Keys.COUNT, count)
                .withOptional(Keys.TAG, tag)
                .withOptional(Keys.BUFFER, source)
                .withOptional(Keys.OPERATION_NAME, named ? Optional.of(names.next("op")) : Optional.empty());
        use.add(post);
        outstanding.add(post);
        return post;
    }

    private void await(Step post) {
        Name operation = Name.of(post.name());
        use.add(Step.of(StepKind.WAIT, Keys.FOR, operation));
        due.remove(post);
        outstanding.remove(post);
        if (usage.has(Behaviour.OWNS_MEMORY)) {
            use.add(Step.of(StepKind.FREE, Keys.MEMORY, operation));
        }
    }

    /** A cancel must not take away a receive that a peer's message is counted on to find. */
    private List<Step> cancellable() {
        return outstanding.stream()
                .filter(post -> Verb.of(post).receives() ? !partners.inStep() : !usage.predictable())
                .toList();
    }

    private void cancel() {
        Step post = choices.pick(cancellable());
        use.add(Step.of(StepKind.CANCEL, Keys.OPERATION, Name.of(post.name())));
        expect(post);
    }

    /** It may drop operations without a completion. Clean-up code often calls it a second time. */
    private void shutDown() {
        use.add(Step.of(StepKind.SHUTDOWN, Keys.MSG_ENDPOINT, self).expecting(Result.ANY));
        shutDown = true;
        due.clear();
    }

    /** The peers in the endpoint's own AV that none of its operations is in flight to. */
    private List<Name> idlePeers() {
        if (bound.isConnected() || bound.av().isPresent() || partners.inStep() || !usage.controlCallsSucceed()) {
            return List.of();
        }
        return partners.peers().stream()
                .filter(peer -> !removed.contains(peer))
                .filter(peer -> outstanding.stream()
                        .noneMatch(post -> Steps.peerOf(post).equals(Optional.of(peer))))
                .toList();
    }

    private void removeAddress() {
        Name peer = choices.pick(idlePeers());
        if (inserted.add(peer)) {
            use.add(0, Step.of(StepKind.INSERT_ADDRESS, Keys.AV, self).with(Keys.PEER, peer));
        }
        use.add(Step.of(StepKind.REMOVE_ADDRESS, Keys.AV, self).with(Keys.PEER, peer));
        removed.add(peer);
    }

    private long size() {
        return choices.pick(usage.sizes());
    }

    private int count() {
        return choices.pick(List.of(1, 1, 1, 2, 2, 3));
    }

    /** A connected endpoint has neither tags nor multi-receive buffers, unless it is bound to a shared receive context. */
    private Optional<Long> tag() {
        return usage.has(Behaviour.TAGS) && !bound.isConnected() && choices.chance(80)
                ? Optional.of((long) choices.between(1, 2))
                : Optional.empty();
    }
}
