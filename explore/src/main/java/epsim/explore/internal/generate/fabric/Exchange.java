package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One round in which an endpoint's peers send, and it receives just that and waits for it. The messages may come in any
 * order, and before their receives, so each receive suits every message that could match it.
 */
final class Exchange {
    /** A multi-receive buffer is released once less than this is left of it. */
    static final long MIN_FREE = 64;

    private record Message(Name sender, long size, int count, Optional<Long> tag) {}

    private final Surroundings at;
    private final Traffic traffic;
    private final List<Message> messages = new ArrayList<>();

    Exchange(Surroundings at, Traffic traffic) {
        this.at = at;
        this.traffic = traffic;
    }

    void offerTo(Moves moves) {
        moves.offer(4, at.has(Behaviour.EXCHANGES) && at.partners().inStep() && traffic.isUp(), this::run);
    }

    private void run() {
        // A receive that was posted earlier could take one of this round's messages.
        traffic.awaitReceives();
        boolean pooled = !at.bound().isConnected() && at.sometimes(Behaviour.MULTI_RECEIVES);
        at.partners().peers().forEach(at::letGoOn);
        Optional<Message> unwanted = !at.bound().isConnected() && at.sometimes(Behaviour.PEEKS)
                ? Optional.of(new Message(
                        at.somePeer(), at.someSize(), 1, Optional.of(at.names().nextTag())))
                : Optional.empty();
        unwanted.ifPresent(this::send);
        for (Name peer : at.partners().peers()) {
            for (int left = at.choices().between(1, 2); left > 0; left--) {
                messages.add(
                        pooled
                                ? new Message(peer, Math.max(MIN_FREE, at.someSize()), at.someCount(), Optional.empty())
                                : new Message(peer, at.someSize(), at.someCount(), at.someTag()));
            }
        }
        messages.forEach(this::send);
        if (at.sometimes(Behaviour.PAUSES)) {
            at.pause();
        }
        unwanted.ifPresent(this::discard);
        if (pooled) {
            long total =
                    messages.stream().mapToLong(it -> it.size() * it.count()).sum();
            traffic.postSureReceive(Verb.MULTI_RECEIVE.step(), total, 1);
        } else {
            receiveEach();
        }
        traffic.awaitReceives();
    }

    private void send(Message message) {
        Step send = at.message(message.size(), message.count(), message.tag())
                .with(Keys.DELIVERY_COMPLETE, at.sometimes(Behaviour.AWAITS_DELIVERY));
        at.inbound().add(new Surroundings.Inbound(message.sender(), send));
    }

    /** If the peek comes too early, a receive takes the message, which could otherwise hold up the ones behind it. */
    private void discard(Message message) {
        at.use()
                .add(Step.of(StepKind.PEEK)
                        .with(Keys.ENDPOINT, at.endpoint())
                        .with(Keys.SOUGHT_TAG, message.tag().orElseThrow())
                        .with(Keys.THEN, Keys.Found.DISCARD));
        at.use()
                .add(Verb.RECEIVE
                        .step()
                        .with(Keys.ENDPOINT, at.endpoint())
                        .with(Keys.SIZE, message.size())
                        .withOptional(Keys.TAG, message.tag()));
    }

    /** All receives name their senders or none does, since a wildcard could take the message that another needs. */
    private void receiveEach() {
        boolean directed = !at.bound().isConnected() && at.sometimes(Behaviour.NAMES_SENDERS);
        long longest = messages.stream().mapToLong(Message::size).max().orElseThrow();
        boolean truncates = at.has(Behaviour.TRUNCATES) && at.choices().chance(30);
        long room = truncates ? longest / 2 : longest * at.choices().between(1, 2);
        while (!messages.isEmpty()) {
            Message message = messages.remove(at.choices().below(messages.size()));
            Step receive = Verb.RECEIVE
                    .step()
                    .withOptional(Keys.FROM, Optional.of(message.sender()).filter(unused -> directed))
                    .withOptional(Keys.TAG, message.tag());
            traffic.postSureReceive(receive, room, message.count());
        }
        if (truncates) {
            traffic.stopAfterError();
            at.pause();
        }
    }
}
