package epsim.scenarios.internal.language.check;

import com.google.common.collect.ImmutableListMultimap;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The endpoints that a scenario opens in each domain. A real domain is opened for one type, and a scenario's is not
 * told which.
 */
public final class DomainEndpoints {
    private record Domain(String scope, String name) {}

    private final ImmutableListMultimap<Domain, Step> endpoints;

    public DomainEndpoints(Scenario scenario) {
        ImmutableListMultimap.Builder<Domain, Step> found = ImmutableListMultimap.builder();
        collect(Symbols.MAIN, scenario.setup(), found);
        scenario.threads().forEach(thread -> collect(thread.name(), thread.steps(), found));
        collect(Symbols.MAIN, scenario.teardown(), found);
        endpoints = found.build();
    }

    /** Those of the domain that {@code scope} opens under this name, in the order of the file. */
    public List<Step> in(String scope, String domain) {
        return endpoints.get(new Domain(scope, domain));
    }

    /** Those of each domain that has any. */
    public List<List<Step>> byDomain() {
        return endpoints.keySet().stream().<List<Step>>map(endpoints::get).toList();
    }

    /** A thread's own domain hides the scenario's from the step that opens it. */
    private static void collect(String scope, List<Step> steps, ImmutableListMultimap.Builder<Domain, Step> found) {
        Set<String> own = new HashSet<>();
        for (Step step : Steps.flatten(steps)) {
            if (step.kind() == StepKind.OPEN_DOMAIN) {
                own.add(step.name());
            } else if (step.kind() == StepKind.OPEN_ENDPOINT) {
                Name domain = step.get(Keys.DOMAIN);
                String name = domain.simple();
                String owner = domain.owner().map(Name.Owner::thread).orElse(own.contains(name) ? scope : Symbols.MAIN);
                found.put(new Domain(owner, name), step);
            }
        }
    }
}
