package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.CText.quote;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.check.Symbols;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a C function for each list of steps, and the table that says who runs which. */
final class Functions {
    private final Scenario scenario;
    private final Provider provider;
    private final Symbols symbols;
    private final DomainTypes domains;
    private final Network network;
    private final String prefix;
    private final Set<String> taken = new HashSet<>();
    private final List<String> lines = new ArrayList<>();
    private final List<String> actors = new ArrayList<>();

    Functions(ScenarioTarget target, Symbols symbols, DomainTypes domains, Network network, String prefix) {
        scenario = target.resolved();
        provider = target.provider();
        this.symbols = symbols;
        this.domains = domains;
        this.network = network;
        this.prefix = prefix;
    }

    String write() {
        lines.addAll(List.of("/* ==== The scenario. ==== */", ""));
        String setup = function("setup", statements(Symbols.MAIN, scenario.setup()));
        for (Scenario.ThreadSpec thread : scenario.threads()) {
            String steps = function("thread_" + thread.name(), statements(thread.name(), thread.steps()));
            IntStream.range(0, thread.copies()).forEach(copy -> actor("THREAD", thread.nameOf(copy), steps));
        }
        String teardown = function("teardown", statements(Symbols.MAIN, scenario.teardown()));
        for (Scenario.Peer peer : scenario.peers()) {
            List<String> body = statements(peer.name(), peer.steps());
            actor("PEER", peer.name(), body.isEmpty() ? "NULL" : function("steps_of_" + peer.name(), body));
        }
        for (Step fault : scenario.faults()) {
            if (fault.kind() != StepKind.FAULT_POINT
                    || network.injector(fault.keyword()).isPresent()) {
                List<String> strike = statements(Symbols.MAIN, List.of(fault));
                actor("FAULT", "a fault", function("fault", CText.block("if (at_some_time_or_never())", strike)));
            }
        }
        actors.add("{0},");
        lines.add("static const struct scenario " + prefix + "scenario = {");
        lines.addAll(CText.indent(List.of(
                ".provider = " + quote(network.provider()) + ",",
                ".endpoint_types = " + domains.all().stream().map(Enum::name).collect(Collectors.joining(" | ")) + ",",
                ".capabilities = " + capabilities() + ",",
                ".remote_data = " + uses(step -> step.has(Keys.DATA)) + ",",
                ".largest_transfer = " + CText.size(largestTransfer()) + ",",
                ".setup = " + setup + ",",
                ".teardown = " + teardown + ",")));
        lines.addAll(CText.indent(network.fields()));
        lines.addAll(CText.indent(CText.block(".actors = (const struct actor_plan[])", actors)));
        lines.add("};\n");
        return String.join("\n", lines);
    }

    private List<String> statements(String scope, List<Step> steps) {
        return new Statements(new RuntimeNames(scenario, symbols, scope), provider, domains, network).of(steps);
    }

    private void actor(String role, String name, String function) {
        actors.add("{" + role + ", " + quote(name) + ", " + function + "},");
    }

    /** Returns its name, which is as near to {@code wish} as C allows. */
    private String function(String wish, List<String> body) {
        String stem = prefix + wish.replaceAll("\\W", "_");
        String name = stem;
        for (int number = 2; !taken.add(name); number++) {
            name = stem + "_" + number;
        }
        lines.addAll(List.of("static void " + name + "(void)", "{"));
        lines.addAll(CText.indent(body));
        lines.addAll(List.of("}", ""));
        return name;
    }

    private String capabilities() {
        Map<String, Predicate<Step>> users = ImmutableMap.of(
                "FI_TAGGED", step -> Steps.tagOf(step).isPresent(),
                "FI_MULTI_RECV", step -> step.kind() == StepKind.MULTI_RECEIVE,
                "FI_RMA",
                        step -> step.kind() == StepKind.READ
                                || step.kind() == StepKind.WRITE
                                || step.has(Keys.REMOTE)
                                || step.has(Keys.TARGET_COUNTER),
                "FI_RMA_EVENT", step -> step.has(Keys.TARGET_COUNTER));
        return Stream.concat(Stream.of("FI_MSG"), Maps.filterValues(users, this::uses).keySet().stream())
                .collect(Collectors.joining(" | "));
    }

    private boolean uses(Predicate<Step> user) {
        return Steps.of(scenario).stream().anyMatch(user);
    }

    private long largestTransfer() {
        return Steps.of(scenario).stream()
                .mapToLong(step -> step.find(Keys.SIZE).orElse(0L))
                .reduce(1, Math::max);
    }
}
