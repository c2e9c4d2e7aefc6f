package epsim.scenarios.internal.export;

import epsim.models.fabric.Endpoint;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Symbols;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The type of endpoint that each domain is opened for. A scenario need not say, but {@code fi_getinfo} must be told. */
final class DomainTypes {
    /** The runtime's {@code enum endpoint_type}. */
    enum Type {
        RDM_IF_OFFERED,
        RDM,
        MSG
    }

    private final Symbols symbols;
    private final Type unstated;
    private final Map<String, Type> byDomain = new LinkedHashMap<>();

    /** Throws {@link ScenarioException} if a domain has endpoints of both types, or a step needs the other type. */
    DomainTypes(Scenario scenario, Symbols symbols, boolean modelHasRdm) {
        this.symbols = symbols;
        unstated = !modelHasRdm
                ? Type.MSG
                : Steps.of(scenario).stream().anyMatch(DomainTypes::needsRdm) ? Type.RDM : Type.RDM_IF_OFFERED;
        collect(scenario, Symbols.MAIN, scenario.setup());
        scenario.threads().forEach(thread -> collect(scenario, thread.name(), thread.steps()));
        collect(scenario, Symbols.MAIN, scenario.teardown());
        requireRdmForMatching(scenario);
    }

    Type of(String scope, String domain) {
        return byDomain.getOrDefault(key(scope, Name.of(domain)), unstated);
    }

    /** The types that the peers must listen for. */
    Set<Type> all() {
        return byDomain.isEmpty() ? EnumSet.of(unstated) : EnumSet.copyOf(byDomain.values());
    }

    private void collect(Scenario scenario, String scope, List<Step> steps) {
        for (Step step : Steps.flatten(steps)) {
            if (step instanceof Call.OpenEndpoint open) {
                Type type = open.type()
                        .map(stated -> stated == Endpoint.Type.RDM ? Type.RDM : Type.MSG)
                        .orElse(unstated);
                Type other = byDomain.put(key(scope, open.domain()), type);
                if (other != null && (other == Type.MSG) != (type == Type.MSG)) {
                    throw scenario.origin()
                            .error(
                                    open,
                                    "'" + open.domain() + "' has both rdm and msg endpoints, and a real domain has"
                                            + " one type. Give each type a domain of its own.");
                }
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

    /** A thread's name that hides one of the scenario's may stand for either, so the two count as one. */
    private String key(String scope, Name domain) {
        return symbols.find(Symbols.MAIN, domain.simple()).isPresent()
                ? domain.simple()
                : domain.owner().map(Name.Owner::thread).orElse(scope) + "." + domain.simple();
    }

    private static boolean needsRdm(Step step) {
        return matchingEndpointOf(step).isPresent()
                || (step instanceof Call.OpenEndpoint open && open.type().isPresent())
                || step instanceof Call.OpenAv
                || step instanceof Call.InsertAddress
                || step instanceof Call.RemoveAddress;
    }
}
