package epsim.upstream.internal.export;

import epsim.models.fabric.Endpoint;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.check.DomainEndpoints;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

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
    private final boolean listens;

    /** Throws {@link ScenarioException} if a domain has endpoints of both types, or a step needs the other type. */
    DomainTypes(Scenario scenario, boolean modelHasRdm) {
        endpoints = new DomainEndpoints(scenario);
        listens = Steps.of(scenario).stream().anyMatch(step -> step.kind() == StepKind.LISTEN);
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
        Set<Type> all = EnumSet.noneOf(Type.class);
        all.addAll(types);
        if (listens) {
            all.add(Type.MSG);
        }
        return all.isEmpty() ? EnumSet.of(unstated) : all;
    }

    private Type typeOf(Step open) {
        return open.find(Keys.TYPE)
                .map(stated -> stated == Endpoint.Type.RDM ? Type.RDM : Type.MSG)
                .orElse(unstated);
    }

    private void requireOneType(Scenario scenario, List<Step> ofDomain) {
        for (Step open : ofDomain) {
            if (typeOf(open) != typeOf(ofDomain.get(0))) {
                throw scenario.origin()
                        .error(
                                open,
                                "'" + open.get(Keys.DOMAIN) + "' has both rdm and msg endpoints, and a real domain has"
                                        + " one type. Give each type a domain of its own.");
            }
        }
    }

    private static void requireRdmForMatching(Scenario scenario) {
        List<Step> steps = Steps.of(scenario);
        Set<String> mayBeRdm = steps.stream()
                .filter(step -> step.kind() == StepKind.OPEN_ENDPOINT && !Steps.opensMsgEndpoint(step))
                .map(Step::name)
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
        return Steps.tagOf(step).isPresent() || step.kind() == StepKind.MULTI_RECEIVE
                ? step.find(Keys.ENDPOINT).or(() -> step.find(Keys.RECEIVER))
                : Optional.empty();
    }

    private static boolean needsRdm(Step step) {
        return matchingEndpointOf(step).isPresent()
                || step.has(Keys.TYPE)
                || step.has(Keys.AV)
                || step.kind() == StepKind.OPEN_AV;
    }
}
