package epsim.explore.internal.generate.fabric;

import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The listener at which a peer asks for one endpoint's connection. */
final class Listening {
    final Name listener;

    private final Surroundings at;

    /**
     * Present unless it shares the endpoint's EQ. It does so only if no request can be left over: another thread might
     * read that one during the listener's close, too late to answer it.
     */
    private final Optional<String> ownEq;

    private boolean isOpen = true;

    Listening(Surroundings at) {
        this.at = at;
        listener = Name.of(at.names().next("pep"));
        boolean shares = at.bound().eq().isPresent()
                && !at.usage().peerFaults()
                && at.choices().chance(60);
        ownEq = shares ? Optional.empty() : Optional.of(at.names().next("eq"));
    }

    /** What comes before the endpoint is opened. */
    List<Step> opening() {
        List<Step> steps = new ArrayList<>();
        ownEq.ifPresent(eq -> steps.add(Step.making(StepKind.OPEN_EQ, eq)));
        steps.add(Step.making(StepKind.LISTEN, listener.simple())
                .with(Keys.EQ, ownEq.map(Name::of).or(at.bound()::eq).orElseThrow()));
        call();
        if (at.choices().chance(25)) {
            call();
            steps.add(Step.of(StepKind.REJECT, Keys.LISTENER, listener));
        }
        if (ownEq.isPresent() && at.hasFreePeers() && at.choices().chance(30)) {
            call();
        }
        return steps;
    }

    void offerTo(Moves moves) {
        moves.offer(1, isOpen, () -> {
            at.use().add(Step.of(StepKind.CLOSE, Keys.OBJECT, listener));
            isOpen = false;
        });
    }

    List<Step> closing(Function<String, Name> naming) {
        return Stream.concat(isOpen ? Stream.of(listener.simple()) : Stream.empty(), ownEq.stream())
                .map(object -> Step.of(StepKind.CLOSE, Keys.OBJECT, naming.apply(object)))
                .toList();
    }

    private void call() {
        at.peerDoes(Step.of(StepKind.PEER_CONNECT, Keys.LISTENER, listener));
    }
}
