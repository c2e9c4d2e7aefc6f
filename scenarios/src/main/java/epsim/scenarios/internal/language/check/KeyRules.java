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
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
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
                    .put(Keys.REQUEST_OF, KeyRules::requestNeedsMsgEndpoint)
                    .put(Keys.ACCEPTING, KeyRules::endpointHasRequest)
                    .put(Keys.CONNECT_TO, KeyRules::endpointHasNoRequest)
                    .put(Keys.INJECT, KeyRules::injectHasNoCompletion)
                    .put(Keys.VECTORED, KeyRules::vectorHasNoFlags)
                    .put(Keys.SOUGHT_TAG, KeyRules::peekIsOnRdm)
                    .put(Keys.CLAIMED, KeyRules::peekClaims)
                    .put(Keys.REGION, KeyRules::regionIsRemote)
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
        long needed = step.get(Keys.SIZE)
                * (Verb.of(step).fillsBuffer() ? step.find(Keys.COUNT).orElse(1) : 1);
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
        if (!step.has(Keys.CQS) && !step.has(Keys.EQS) && !step.has(Keys.COUNTERS)) {
            throw origin.error(step, "'poll' needs the key 'cq', 'eq' or 'counter'.");
        }
        if (step.has(Keys.REMOTE_WRITES) && !step.has(Keys.CQS)) {
            throw origin.error(step, "'remote-writes' counts the entries of a CQ. Add 'cq'.");
        }
        if (step.has(Keys.TIMEOUT) && !step.get(Keys.BLOCKING)) {
            throw origin.error(step, "'timeout' is for a blocking read. Add 'blocking: true'.");
        }
    }

    private void peerAwaitsNoOperation(Step step) {
        if (remote) {
            step.all(Keys.FOR).forEach(name -> names.use(name, Referent.one(Kinds.THREAD, Kinds.SIGNAL)));
        }
    }

    private void requestNeedsMsgEndpoint(Step step) {
        if (step.has(Keys.REQUEST_OF) && !Steps.opensMsgEndpoint(step)) {
            throw origin.error(
                    step.get(Keys.REQUEST_OF), "a connection request is for a connected endpoint. Add 'type: msg'.");
        }
    }

    private void endpointHasRequest(Step step) {
        requireOfMakers(
                step,
                Keys.ACCEPTING,
                maker -> maker.has(Keys.REQUEST_OF),
                "'accept' needs an endpoint that was opened for a request. Give that endpoint a 'listener'.");
    }

    private void endpointHasNoRequest(Step step) {
        requireOfMakers(
                step,
                Keys.MSG_ENDPOINT,
                maker -> !maker.has(Keys.REQUEST_OF),
                "this endpoint was opened for a connection request. Use 'accept'.");
    }

    private void injectHasNoCompletion(Step step) {
        for (Key<?> key : List.of(Keys.OPERATION_NAME, Keys.DELIVERY_COMPLETE)) {
            if (step.has(Keys.INJECT) && step.has(key)) {
                throw origin.error(step, "an inject has no completion. Remove '" + key.name() + "' or 'inject'.");
            }
        }
    }

    private void vectorHasNoFlags(Step step) {
        if (step.has(Keys.VECTORED) && !Steps.flagsOf(step).isEmpty()) {
            throw origin.error(
                    step, "fi_sendv has no form with 'inject', 'data' or 'delivery-complete'. Remove 'vectored'.");
        }
    }

    private void peekIsOnRdm(Step step) {
        requireOfMakers(
                step,
                Keys.ENDPOINT,
                maker -> !Steps.opensMsgEndpoint(maker),
                "'peek' needs an rdm endpoint. Remove its 'type: msg'.");
    }

    private void peekClaims(Step step) {
        requireOfMakers(
                step,
                Keys.CLAIMED,
                maker -> maker.all(Keys.THEN).contains(Keys.Found.CLAIM),
                "'claim' needs a peek that sets the message aside. Name a 'peek' with 'then: claim'.");
    }

    private void regionIsRemote(Step step) {
        requireOfMakers(
                step,
                Keys.REGION,
                maker -> maker.has(Keys.REMOTE),
                "peers may not use this region. Give its 'mr' step 'remote: true'.");
    }

    private void bodyMayOpenEndpoint(Step step) {
        step.find(Keys.UNTIL_ERROR)
                .ifPresent(endpoint -> Steps.flatten(step.body()).stream()
                        .filter(inner -> inner.isOwn()
                                ? endpoint.simple().equals(inner.arguments().get("name"))
                                : inner.kind() == StepKind.OPEN_ENDPOINT
                                        && inner.name().equals(endpoint.simple()))
                        .forEach(names::passed));
    }

    private void requireMsg(Step step, Key<Name> endpoint, String problem) {
        requireOfMakers(step, endpoint, Steps::opensMsgEndpoint, problem);
    }

    private void requireOfMakers(Step step, Key<Name> key, Predicate<Step> fits, String problem) {
        if (!makersOf(step, key).allMatch(fits)) {
            throw origin.error(step.get(key), problem);
        }
    }

    /** The steps that may have made what the key names. */
    private Stream<Step> makersOf(Step step, Key<Name> key) {
        return step.all(key).stream()
                .flatMap(name -> names.use(name, key.referent().orElseThrow()).definitions().stream());
    }
}
