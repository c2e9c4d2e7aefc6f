package epsim.scenarios.internal.interpreter;

import com.google.common.collect.ImmutableSet;
import epsim.core.ModelException;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.Simulator;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.Provider;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Fabric.Feature;
import epsim.models.internal.libfabric.api.Features;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a build of a provider can do. Only a started model knows, so it is asked in a run of its own. */
record Capabilities(String provider, boolean fabric, Set<Feature> features, boolean peers) {
    static Capabilities of(Provider provider, Build build, Arguments settings) {
        List<Capabilities> answer = new ArrayList<>();
        Program question = sim -> {
            Model model = provider.start(sim, build, settings);
            Set<Feature> features = model instanceof Fabric it ? Features.of(it) : ImmutableSet.of();
            answer.add(new Capabilities(provider.name(), model instanceof Fabric, features, hasPeers(model)));
            throw sim.exit("asked");
        };
        Outcome outcome = new Simulator(question, Options.defaults()).run(0);
        if (answer.isEmpty()) {
            throw new ModelException("while it started", new IllegalStateException(outcome.toString()));
        }
        return answer.get(0);
    }

    /** Throws {@link ScenarioException} at the first step that needs more. */
    void check(Scenario scenario) {
        Origin origin = scenario.origin();
        if (!peers && !scenario.peers().isEmpty()) {
            throw origin.error(scenario.peers().get(0).name(), provider + " has no peers. Remove 'peers'.");
        }
        for (Step step : Steps.of(scenario)) {
            // Every other libfabric step uses an object that one of these makes.
            if (!fabric && (step.kind() == StepKind.OPEN_DOMAIN || step.kind() == StepKind.OPEN_EQ)) {
                throw origin.error(
                        step, provider + " does not offer libfabric's calls. Use its own steps, which its page lists.");
            }
            for (Feature needed : step.features()) {
                if (!features.contains(needed)) {
                    throw origin.error(
                            step,
                            "this version of the " + provider + " model has no " + describe(needed)
                                    + ". Change this step, or choose another provider or version.");
                }
            }
        }
    }

    private static boolean hasPeers(Model model) {
        try {
            model.peer("peer");
            return true;
        } catch (UnsupportedOperationException e) {
            return false;
        }
    }

    private static String describe(Feature feature) {
        return switch (feature) {
            case RDM_ENDPOINTS -> "rdm endpoints";
            case CONNECTED_ENDPOINTS -> "msg endpoints or event queues";
            case TAGGED -> "tagged messages";
            case MULTI_RECEIVE -> "multi-receive buffers";
            case RMA_READ -> "RMA reads";
            case BLOCKING_READ -> "blocking reads or CQ signals";
            case RMA_WRITE -> "RMA writes";
            case RMA_TARGET -> "regions that peers write or read";
            case REMOTE_DATA -> "remote CQ data";
            case INJECT -> "inject calls";
            case DELIVERY_COMPLETE -> "delivery-complete operations";
            case COUNTERS -> "counters";
            case PEEK -> "peek or claim";
            case BOUND_REGIONS -> "regions that are bound to an endpoint";
            case PASSIVE_ENDPOINTS -> "passive endpoints";
            case CANCEL_REFUSED, UNKNOWN -> throw new IllegalArgumentException("no step needs " + feature);
        };
    }
}
