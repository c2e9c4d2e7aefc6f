package epsim.scenarios.internal.language.check;

import com.google.common.collect.ImmutableMap;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Referent;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Verb;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What some keys demand beyond their type. A rule holds in each step that has its key, even if the key is left out. */
final class KeyRules {
    private static final ImmutableMap<Key<?>, BiConsumer<KeyRules, Step>> RULES =
            ImmutableMap.<Key<?>, BiConsumer<KeyRules, Step>>builder()
                    .put(Keys.TYPE, KeyRules::msgEndpointBindsNoAv)
                    .put(Keys.AV, KeyRules::msgEndpointHasNoAv)
                    .put(Keys.MSG_ENDPOINT, KeyRules::endpointIsMsg)
                    .put(Keys.TO, KeyRules::peerIsKnown)
                    .put(Keys.FROM, KeyRules::peerIsKnown)
                    .put(Keys.BUFFER, KeyRules::bufferIsLargeEnough)
                    .put(Keys.CQS, KeyRules::pollIsComplete)
                    .put(Keys.FOR, KeyRules::peerAwaitsNoOperation)
                    .put(Keys.UNTIL_ERROR, KeyRules::bodyMayOpenEndpoint)
                    .buildOrThrow();

    private final Origin origin;
    private final NameChecker names;
    private final boolean remote;

    /** {@code remote} is whether the steps are a peer's. */
    KeyRules(Origin origin, NameChecker names, boolean remote) {
        this.origin = origin;
        this.names = names;
        this.remote = remote;
    }

    void check(Step step, Key<?> key) {
        Optional.ofNullable(RULES.get(key)).ifPresent(rule -> rule.accept(this, step));
    }

    private void msgEndpointBindsNoAv(Step step) {
        if (step.has(Keys.BOUND_AV) && Steps.opensMsgEndpoint(step)) {
            throw origin.error(
                    step.get(Keys.BOUND_AV), "an endpoint with 'type: msg' has no address vector. Remove 'av'.");
        }
    }

    private void msgEndpointHasNoAv(Step step) {
        Name av = step.get(Keys.AV);
        if (makersOf(step, Keys.AV).anyMatch(Steps::opensMsgEndpoint)) {
            throw origin.error(av, "'" + av + "' has 'type: msg', and so no address vector. Use 'connect'.");
        }
    }

    private void endpointIsMsg(Step step) {
        requireMsg(step, Keys.MSG_ENDPOINT, "'" + step.keyword() + "' needs an endpoint with 'type: msg'.");
    }

    private void peerIsKnown(Step step) {
        Verb verb = Verb.of(step);
        if (!step.has(verb.peerKey()) && !verb.receives()) {
            requireMsg(
                    step,
                    Keys.ENDPOINT,
                    "this step needs a peer, unless its endpoint has 'type: msg'. Add '"
                            + verb.peerKey().name() + "'.");
        }
    }

    private void bufferIsLargeEnough(Step step) {
        long needed = step.get(Keys.SIZE) * (Verb.of(step).fillsBuffer() ? step.get(Keys.COUNT) : 1);
        makersOf(step, Keys.BUFFER).map(maker -> maker.get(Keys.CAPACITY)).forEach(bytes -> {
            if (bytes < needed) {
                Name buffer = step.get(Keys.BUFFER);
                throw origin.error(
                        buffer,
                        "'" + buffer + "' has " + bytes + " bytes, and this step needs " + needed
                                + ". Make it larger.");
            }
        });
    }

    private void pollIsComplete(Step step) {
        if (!step.has(Keys.CQS) && !step.has(Keys.EQS)) {
            throw origin.error(step, "'poll' needs the key 'cq' or 'eq'.");
        }
        if (step.has(Keys.TIMEOUT) && !step.get(Keys.BLOCKING)) {
            throw origin.error(step, "'timeout' is for a blocking read. Add 'blocking: true'.");
        }
    }

    private void peerAwaitsNoOperation(Step step) {
        if (remote) {
            names.use(step.get(Keys.FOR), Referent.one(Kinds.THREAD, Kinds.SIGNAL));
        }
    }

    private void bodyMayOpenEndpoint(Step step) {
        step.find(Keys.UNTIL_ERROR)
                .ifPresent(endpoint -> Steps.flatten(step.body()).stream()
                        .filter(inner -> inner.kind() == StepKind.OPEN_ENDPOINT
                                && inner.name().equals(endpoint.simple()))
                        .forEach(names::passed));
    }

    private void requireMsg(Step step, Key<Name> endpoint, String problem) {
        if (!makersOf(step, endpoint).allMatch(Steps::opensMsgEndpoint)) {
            throw origin.error(step.get(endpoint), problem);
        }
    }

    /** The steps that may have made what the key names. */
    private Stream<Step> makersOf(Step step, Key<Name> key) {
        return step.all(key).stream()
                .flatMap(name -> names.use(name, key.referent().orElseThrow()).definitions().stream());
    }
}
