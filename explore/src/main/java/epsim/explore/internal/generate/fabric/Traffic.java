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
import java.util.stream.Stream;

/** What one endpoint exchanges with its peers, and which of its operations may be waited for or cancelled. */
final class Traffic {

    /** Every provider injects this much. */
    private static final long INJECT_BYTES = 64;

    private final Surroundings at;
    private final Choices choices;
    private final UsageProfile usage;
    private final Name self;
    private final SharedObjects.Bindings bound;
    private final Optional<Name> buffer;
    private final Surroundings.Partners partners;
    private final List<Step> use;
    private final Counting counting;

    /** The operations that have not been waited for. */
    private final List<Step> outstanding = new ArrayList<>();

    /** Those of them that are sure to complete. */
    private final List<Step> due = new ArrayList<>();

    /** The peers that have ever been in the AV, and those of them that are not now. */
    private final Set<Name> inserted = new LinkedHashSet<>();

    private final Set<Name> removed = new LinkedHashSet<>();
    private boolean maySend = true;
    private boolean shutDown;

    /** {@code buffer} is the memory of its own that it sends from, if any. */
    Traffic(Surroundings at, Optional<Name> buffer, Counting counting) {
        this.at = at;
        this.buffer = buffer;
        this.counting = counting;
        choices = at.choices();
        usage = at.usage();
        self = at.endpoint();
        bound = at.bound();
        partners = at.partners();
        use = at.use();
    }

    /** Whether it has a connection, or needs none. */
    boolean isUp() {
        return maySend && !shutDown;
    }

    /** A connected endpoint posts nothing more, since a post might now fail. */
    void mayLoseConnection() {
        shutDown |= bound.isConnected();
    }

    /** A provider may end the connection over a message that did not fit, so nothing is sure from here on. */
    void stopAfterError() {
        shutDown = true;
        due.clear();
    }

    /** An application that does not wait for the connection never sends on it. */
    void connect() {
        if (usage.has(Behaviour.RECEIVES) && choices.chance(30)) {
            receive();
        }
        maySend = partners.inStep() || usage.predictable() || !choices.chance(25);
        Step start = partners.calls()
                ? Step.of(StepKind.ACCEPT, Keys.ACCEPTING, self)
                : Step.of(StepKind.CONNECT, Keys.MSG_ENDPOINT, self)
                        .with(Keys.CONNECT_TO, partners.peers().get(0));
        // A server may also give up on a request for which it has opened an endpoint.
        if (maySend || !partners.calls() || choices.chance(70)) {
            use.add(start.with(Keys.AWAIT_CONNECTION, maySend));
        }
    }

    /** Each move is offered only in a state in which the rules allow it. */
    void offerTo(Moves moves) {
        boolean sends = isUp();
        moves.offer(4, sends && (usage.has(Behaviour.SENDS) || usage.predictable()), this::send);
        moves.offer(2, sends && usage.has(Behaviour.READS) && !partners.inStep(), this::read);
        moves.offer(3, sends && usage.has(Behaviour.WRITES) && !partners.inStep(), this::write);
        // Several peers that are in step could get their messages into each other's receives.
        boolean receives = !partners.inStep() || partners.peers().size() == 1;
        moves.offer(2, !shutDown && receives && usage.has(Behaviour.RECEIVES), this::receive);
        moves.offer(2, getsUnaskedMessages(), this::beSentTo);
        moves.offer(3, usage.mayWait() && !due.isEmpty(), () -> await(choices.pick(due)));
        moves.offer(
                2, usage.has(Behaviour.TIMES_OUT) && !usage.predictable() && !named().isEmpty(), this::awaitBriefly);
        moves.offer(2, bound.counter().isPresent() && sends, this::awaitCounter);
        moves.offer(
                usage.predictable() ? 1 : 2,
                usage.has(Behaviour.CANCELS) && !cancellable().isEmpty(),
                this::cancel);
        moves.offer(1, usage.has(Behaviour.SHUTS_DOWN) && bound.isConnected() && !usage.predictable(), this::shutDown);
        moves.offer(2, usage.has(Behaviour.REMOVES_ADDRESSES) && !idlePeers().isEmpty(), this::removeAddress);
    }

    /** Waits for each operation that is sure to complete. */
    void awaitAll() {
        while (!due.isEmpty()) {
            await(due.get(0));
        }
    }

    void awaitReceives() {
        due.stream().filter(post -> Verb.of(post).receives()).toList().forEach(this::await);
    }

    /** Posts receives for messages that are sure to come. */
    void postSureReceive(Step receive, long size, int count) {
        expectMessages(post(receive, size, count));
    }

    /** The receives that nothing can have completed or cancelled, so that they have no entry in any CQ. */
    List<Name> untouchedReceives() {
        boolean isLeftAlone =
                at.inbound().isEmpty() && !bound.isConnected() && !usage.peerFaults() && usage.controlCallsSucceed();
        return named().stream()
                .filter(post -> isLeftAlone && Verb.of(post).receives() && !due.contains(post))
                .map(post -> Name.of(post.name()))
                .toList();
    }

    private void read() {
        transmit(Verb.READ.step());
    }

    private void write() {
        transmit(withFlags(Verb.WRITE.step()));
    }

    private void send() {
        transmit((usage.has(Behaviour.VECTORS) ? Verb.SEND_VECTOR.step() : withFlags(Verb.SEND.step()))
                .withOptional(Keys.TAG, at.someTag()));
    }

    private Step withFlags(Step transfer) {
        boolean injects = at.sometimes(Behaviour.INJECTS);
        return transfer.with(Keys.INJECT, injects)
                .with(Keys.DATA, at.sometimes(Behaviour.CARRIES_DATA))
                .with(
                        Keys.DELIVERY_COMPLETE,
                        !injects && !partners.inStep() && at.sometimes(Behaviour.AWAITS_DELIVERY));
    }

    private void transmit(Step transfer) {
        Name peer = addressee();
        Step post = post(
                transfer.withOptional(
                        Verb.of(transfer).peerKey(), Optional.of(peer).filter(unused -> !bound.isConnected())),
                transfer.has(Keys.INJECT) ? INJECT_BYTES : at.someSize(),
                at.someCount());
        expect(post);
        if (isSureToEnd(post)) {
            counting.expect(post);
        }
    }

    /** A peer whose address may be used. */
    private Name addressee() {
        Name peer = at.somePeer();
        inserted.add(peer);
        if (removed.remove(peer)) {
            use.add(Step.of(StepKind.INSERT_ADDRESS, Keys.AV, self).with(Keys.PEER, peer));
        }
        return peer;
    }

    private void expect(Step post) {
        if (isSureToEnd(post) && post.has(Keys.OPERATION_NAME) && !due.contains(post)) {
            due.add(post);
        }
    }

    private void expectMessages(Step receive) {
        due.add(receive);
        counting.expect(receive);
    }

    /** On a stream, a peer's answer can be stuck behind a message that no receive is posted for. */
    private boolean isSureToEnd(Step post) {
        boolean needsAnswer =
                post.kind() == StepKind.READ || post.kind() == StepKind.WRITE || post.has(Keys.DELIVERY_COMPLETE);
        boolean mayBeStuck =
                needsAnswer && (getsUnaskedMessages() || (at.hasFreePeers() && usage.has(Behaviour.PEEKS)));
        return !shutDown && !mayBeStuck;
    }

    private boolean getsUnaskedMessages() {
        return usage.has(Behaviour.IS_SENT_TO) && at.hasFreePeers();
    }

    private void receive() {
        if (usage.has(Behaviour.MULTI_RECEIVES) && !bound.isConnected() && !partners.inStep() && choices.chance(50)) {
            post(Verb.MULTI_RECEIVE.step(), 2 * Math.max(Exchange.MIN_FREE, at.someSize()), 1);
            return;
        }
        Optional<Name> sender = !bound.isConnected() && at.sometimes(Behaviour.NAMES_SENDERS)
                ? Optional.of(addressee())
                : Optional.empty();
        Step post = post(
                Verb.RECEIVE.step().withOptional(Keys.FROM, sender).withOptional(Keys.TAG, at.someTag()),
                at.someSize(),
                at.someCount());
        if (partners.inStep()) {
            at.peerSends(post.get(Keys.SIZE), post.get(Keys.COUNT), post.find(Keys.TAG));
            expectMessages(post);
        }
    }

    /** The message may find a receive, wait for one, or never get one. */
    private void beSentTo() {
        at.peerSends(at.someSize(), at.someCount(), at.someTag());
    }

    @CanIgnoreReturnValue
    private Step post(Step transfer, long size, int count) {
        boolean named = !transfer.has(Keys.INJECT)
                && (usage.mayWait() || usage.has(Behaviour.CANCELS) || usage.has(Behaviour.TIMES_OUT));
        // Any number of operations may send from one buffer at once, but none may fill it meanwhile.
        Optional<Name> source = buffer.filter(unused -> !Verb.of(transfer).fillsBuffer());
        Step post = transfer.with(Keys.ENDPOINT, self)
                .with(Keys.SIZE, size)
                .with(Keys.COUNT, count)
                .withOptional(Keys.BUFFER, source)
                .withOptional(
                        Keys.OPERATION_NAME, named ? Optional.of(at.names().next("op")) : Optional.empty());
        use.add(post);
        outstanding.add(post);
        return post;
    }

    private void await(Step post) {
        Name operation = Name.of(post.name());
        Name cq = Verb.of(post).receives() ? bound.rxCq() : bound.txCq();
        // It may sleep with no timeout only if nobody else can take the entry, and the other CQ cannot fill up.
        if (!usage.predictable()
                && bound.privateCqs().contains(cq)
                && !usage.has(Behaviour.HAS_SMALL_QUEUES)
                && at.sometimes(Behaviour.BLOCKS)) {
            use.add(Step.of(StepKind.POLL, Keys.CQS, cq)
                    .with(Keys.UNTIL, operation)
                    .with(Keys.BLOCKING, true));
        }
        use.add(Step.of(StepKind.WAIT, Keys.FOR, operation));
        due.remove(post);
        outstanding.remove(post);
        // Another reader of the CQ may still be handling an earlier entry of a multi-receive buffer.
        boolean mayBeInUse =
                post.kind() == StepKind.MULTI_RECEIVE && !bound.privateCqs().contains(cq);
        if (usage.has(Behaviour.OWNS_MEMORY) && !mayBeInUse) {
            use.add(Step.of(StepKind.FREE, Keys.MEMORY, operation));
        }
    }

    /** With a timeout, an application may wait for anything. */
    private void awaitBriefly() {
        List<Name> some = Stream.of(choices.pick(named()), choices.pick(named()))
                .distinct()
                .map(post -> Name.of(post.name()))
                .toList();
        use.add(Step.of(StepKind.WAIT).withAll(Keys.FOR, some).with(Keys.GIVE_UP_AFTER, Polls.TIMEOUT));
    }

    private void awaitCounter() {
        if (usage.predictable()) {
            awaitAll();
        }
        counting.await();
    }

    private List<Step> named() {
        return outstanding.stream()
                .filter(post -> post.has(Keys.OPERATION_NAME))
                .toList();
    }

    /** A cancel must not take away a receive that a peer's message is counted on to find. */
    private List<Step> cancellable() {
        return named().stream()
                .filter(post -> Verb.of(post).receives() ? !partners.inStep() : !usage.predictable())
                .toList();
    }

    private void cancel() {
        Step post = choices.pick(cancellable());
        use.add(Step.of(StepKind.CANCEL, Keys.OPERATION, Name.of(post.name())));
        expect(post);
        if (!usage.predictable() && usage.mayWait() && due.contains(post) && choices.chance(50)) {
            await(post);
        }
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
}
