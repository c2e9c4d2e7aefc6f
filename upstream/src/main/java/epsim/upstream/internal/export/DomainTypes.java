package epsim.upstream.internal.export;

import epsim.models.fabric.Endpoint;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.DomainEndpoints;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The type of endpoint that each domain is opened for. A scenario need not say, but {@code fi_getinfo} must be told.
 */
final class DomainTypes {
    /** The runtime's {@code enum endpoint_type}. */
    enum Type {
        RDM_IF_OFFERED,
        RDM,
        MSG
    }

    private final DomainEndpoints endpoints;
    private final Type unstated;

    /** Throws {@link ScenarioException} if a domain has endpoints of both types, or a step needs the other type. */
    DomainTypes(Scenario scenario, boolean modelHasRdm) {
        endpoints = new DomainEndpoints(scenario);
        unstated = !modelHasRdm
                ? Type.MSG
                : Steps.of(scenario).stream().anyMatch(DomainTypes::needsRdm) ? Type.RDM : Type.RDM_IF_OFFERED;
        endpoints.byDomain().forEach(ofDomain -> requireOneType(scenario, ofDomain));
        requireRdmForMatching(scenario);
    }

    Type of(String scope, String domain) {
        return endpoints.in(scope, domain).stream()
                .findFirst()
                .map(this::typeOf)
                .orElse(unstated);
    }

    /** The types that the peers must listen for. */
    Set<Type> all() {
        List<Type> types = endpoints.byDomain().stream()
                .map(ofDomain -> typeOf(ofDomain.get(0)))
                .toList();
        return types.isEmpty() ? EnumSet.of(unstated) : EnumSet.copyOf(types);
    }

    private Type typeOf(Call.OpenEndpoint open) {
        return open.type()
                .map(stated -> stated == Endpoint.Type.RDM ? Type.RDM : Type.MSG)
                .orElse(unstated);
    }

    private void requireOneType(Scenario scenario, List<Call.OpenEndpoint> ofDomain) {
        for (Call.OpenEndpoint open : ofDomain) {
            if (typeOf(open) != typeOf(ofDomain.get(0))) {
                throw scenario.origin()
                        .error(
                                open,
                                "'" + open.domain() + "' has both rdm and msg endpoints, and a real domain has"
                                        + " one type. Give each type a domain of its own.");
            }
        }
    }

    private static void requireRdmForMatching(Scenario scenario) {
        List<Step> steps = Steps.of(scenario);
        Set<String> mayBeRdm = steps.stream()
                .flatMap(step ->
                        step instanceof Call.OpenEndpoint open && !open.type().equals(Optional.of(Endpoint.Type.MSG))
                                ? Stream.of(open.name())
                                : Stream.empty())
                .collect(Collectors.toSet());
        for (Step step : steps) {
            Optional<Name> connected = matchingEndpointOf(step).filter(name -> !mayBeRdm.contains(name.simple()));
            if (connected.isPresent()) {
                throw scenario.origin()
                        .error(
                                step,
                                "'" + connected.get() + "' is a msg endpoint, and an exported program has tags and"
                                        + " multi-receive buffers only on rdm endpoints.");
            }
        }
    }

    /** The endpoint on which a step uses a tag or a multi-receive buffer. */
    private static Optional<Name> matchingEndpointOf(Step step) {
        if (step instanceof Call.Post post && (post.tag().isPresent() || post.verb() == Call.Verb.MULTI_RECEIVE)) {
            return Optional.of(post.endpoint());
        }
        return step instanceof Step.PeerSend send && send.tag().isPresent() ? Optional.of(send.to()) : Optional.empty();
    }

    private static boolean needsRdm(Step step) {
        return matchingEndpointOf(step).isPresent()
                || (step instanceof Call.OpenEndpoint open && open.type().isPresent())
                || step instanceof Call.OpenAv
                || step instanceof Call.InsertAddress
                || step instanceof Call.RemoveAddress;
    }
}
