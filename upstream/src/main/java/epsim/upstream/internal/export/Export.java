package epsim.upstream.internal.export;

import com.google.common.collect.Streams;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Fabric.Feature;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.check.Checker;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One scenario as a C program: a heading, the declarations of the steps, the scenario, and the fixed runtime. */
public final class Export {
    private final ScenarioTarget target;
    private final Scenario scenario;
    private final Symbols symbols;
    private final DomainTypes domains;
    private final Network network;

    /** Throws {@link ScenarioException} at the first thing that no C program on libfabric can do. */
    public Export(ScenarioTarget target) {
        this.target = target;
        scenario = target.resolved();
        Set<Feature> features = Interpreter.features(target.provider(), target.build());
        requireLibfabric(features);
        symbols = Checker.check(scenario, target.provider());
        domains = new DomainTypes(scenario, features.contains(Feature.RDM_ENDPOINTS));
        network = Network.of(target);
    }

    /** The whole source file. */
    public String program() {
        return String.join("\n", heading(), declarations(), application(""), """
            int main(int argc, char **argv)
            {
            \treturn play(&scenario, argc, argv);
            }
            """, runtime());
    }

    /** The source file of a program that plays the scenario once, in the order of a plan that it reads. */
    public String steeredProgram() {
        String heading = CText.comment(List.of(
                "Written by 'epsim confirm' from the scenario "
                        + target.recipe().name() + ".",
                "The scenario comes first, and the scheduler that follows a plan last.",
                network.traffic()));
        return String.join("\n", heading, declarations(), application(""), runtime(), network.steering());
    }

    /** Whether the program runs on the software EFA device. */
    public boolean usesDevice() {
        return network instanceof SoftEfa;
    }

    /** As {@link #limits}. The scheduler injects more faults, and applies the settings of sockets. */
    public List<String> steeredLimits() {
        return Streams.concat(
                        usesDevice() ? network.limits().stream() : Stream.<String>empty(),
                        faultLimits(network::isSteerable),
                        threadingLimit())
                .toList();
    }

    /** How the program differs from the scenario, a sentence each. */
    public List<String> limits() {
        return Streams.concat(
                        network.limits().stream(),
                        faultLimits(fault -> network.injector(fault).isPresent()),
                        threadingLimit())
                .toList();
    }

    private Stream<String> faultLimits(Predicate<String> isInjected) {
        return Stream.of(Steps.of(scenario), scenario.faults())
                .flatMap(Steps::faultPoints)
                .distinct()
                .filter(isInjected.negate())
                .map(fault -> "The fault " + fault + " cannot be injected.");
    }

    private Stream<String> threadingLimit() {
        return Steps.of(scenario).stream()
                .flatMap(step -> step.all(Keys.THREADING).stream())
                .filter(level -> level == Domain.Threading.FID || level == Domain.Threading.ENDPOINT)
                .limit(1)
                .map(unused -> "libfabric 2.0 and later refuse the threading levels fid and endpoint. There the program"
                        + " asks for safe, which takes more locks.");
    }

    /** Shell commands that build and run the program, once it is saved as {@code reproducer.c}. */
    public List<String> commands() {
        return Stream.concat(network.buildCommands().stream(), Stream.of("./reproducer"))
                .toList();
    }

    /** The scenario's own part. Each name that it defines starts with {@code prefix}, so several fit in one file. */
    String application(String prefix) {
        return new Functions(target, symbols, domains, network, prefix).write();
    }

    String declarations() {
        return network.declarations();
    }

    String runtime() {
        return network.runtime();
    }

    private void requireLibfabric(Set<Feature> features) {
        Origin origin = scenario.origin();
        if (features.isEmpty()) {
            throw origin.error(
                    scenario.provider(),
                    "only libfabric's calls can be exported, and the " + scenario.provider()
                            + " model does not offer them.");
        }
        for (Step step : Steps.of(scenario)) {
            if (step.isOwn() && !OwnCalls.has(step)) {
                throw origin.error(
                        step,
                        "'" + step.keyword() + "' is a step of the " + scenario.provider()
                                + " model, and no libfabric call. Remove it to export the rest.");
            }
        }
    }

    private String heading() {
        String title = scenario.title().isEmpty() ? target.recipe().name() : scenario.title();
        String text = """
            Written by 'epsim export' from a scenario for %s %s. It needs Linux and libfabric's headers.
            Save it as reproducer.c, and then:

            %s
            './reproducer ROUNDS SECONDS' plays the scenario ROUNDS times (once), each time in a new process that is
            killed after SECONDS (30). It prints each call's result, and stops at the first round that fails. Exit status:
            0 every round passed; 1 a crash, a timeout, an unexpected result or wrong bytes; 2 it could not run.

            Peers are processes that it forks.
            %s
            """.formatted(
                        scenario.provider(),
                        target.subject().revision(),
                        String.join("\n", commands()).indent(4),
                        network.traffic());
        return CText.comment(Stream.of(
                        Stream.of(title, ""), text.lines(), limits().stream().flatMap(limit -> Stream.of("", limit)))
                .flatMap(lines -> lines)
                .toList());
    }
}
