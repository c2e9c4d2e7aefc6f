package epsim.upstream.internal.ucx;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.Arguments;
import epsim.scenarios.internal.interpreter.actions.ParsedArguments;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.upstream.internal.export.CText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scenario of the model {@code ucp} as a C program. The seed that the program is given chooses one order of events. */
public final class UcxExport {
    public static final String PROVIDER = "ucp";
    static final String NAME = "reproducer";

    private static final List<String> RUNTIME =
            List.of("basics.c", "peers.c", "threads.c", "steps.c", "messages.c", "main.c");
    /** Short enough for several intervals to end in a run. */
    private static final String KEEPALIVE_INTERVAL = "100us";

    private final Scenario scenario;
    private final Arguments settings;
    private final String program;

    /** Throws {@link BadInputException} if the scenario has a step that the program cannot make. */
    public UcxExport(ScenarioTarget target) {
        scenario = target.resolved();
        settings = new ParsedArguments(target.provider().settings(), scenario.settings(), scenario.origin());
        UcxStatements statements = new UcxStatements(scenario, target.provider());
        List<String> heading = new ArrayList<>(
                List.of(target.subject().heading(), "", "Written by epsim export. To build and run it:"));
        commands().forEach(command -> heading.add("    " + command));
        heading.addAll(limits());
        List<String> parts =
                new ArrayList<>(List.of(CText.comment(heading), resource("steps.h"), "/* ==== The scenario ==== */\n"));
        parts.add(function("setup", statements.of(scenario.setup())));
        for (int index = 0; index < scenario.threads().size(); index++) {
            parts.add(function(
                    "thread_" + index,
                    statements.of(scenario.threads().get(index).steps())));
        }
        parts.add(function("teardown", statements.of(scenario.teardown())));
        parts.add(description(statements));
        RUNTIME.forEach(file -> parts.add(resource(file)));
        program = String.join("\n", parts);
    }

    public String program() {
        return program;
    }

    public List<String> commands() {
        return List.of(
                "cc -g -pthread -rdynamic reproducer.c -lucp -lucs -ldl -o reproducer",
                "for seed in $(seq 40); do ./reproducer $seed || break; done");
    }

    /** Where the program cannot do as the scenario says, a sentence each. */
    public List<String> limits() {
        List<String> limits = new ArrayList<>();
        if (settings.number("lanes") > 1) {
            limits.add(
                    "Loopback is one device, so each endpoint has one lane and not " + settings.number("lanes") + ".");
        }
        Stream.concat(Steps.faultPoints(Steps.of(scenario)), Steps.faultPoints(scenario.faults()))
                .distinct()
                .forEach(fault -> limits.add("The fault " + fault + " cannot be injected, and is left out."));
        return limits;
    }

    private String description(UcxStatements statements) {
        List<String> mortals = new ArrayList<>();
        for (Step fault : scenario.faults()) {
            if (fault.kind() == StepKind.PEER_DIES) {
                mortals.add(fault.get(Keys.PEER).simple());
            } else if (fault.kind() != StepKind.FAULT_POINT) {
                throw statements.refusal(fault, "'" + fault.keyword() + "'");
            }
        }
        scenario.peers().stream()
                .flatMap(peer -> peer.steps().stream())
                .findFirst()
                .ifPresent(step -> {
                    throw statements.refusal(step, "a step of a peer");
                });
        StringBuilder threads = new StringBuilder();
        for (int index = 0; index < scenario.threads().size(); index++) {
            Scenario.ThreadSpec thread = scenario.threads().get(index);
            threads.append("{" + CText.quote(thread.name()) + ", " + thread.copies() + ", thread_" + index + "}, ");
        }
        List<String> fields = List.of(
                ".environment = " + strings(environment()) + ",",
                ".peers = "
                        + strings(scenario.peers().stream()
                                .map(Scenario.Peer::name)
                                .toList()) + ",",
                ".mortals = " + strings(mortals) + ",",
                ".send_queue = " + settings.number("send-queue") + ",",
                ".setup = setup,",
                ".threads = (const struct thread_spec[]){" + threads + "{0}},",
                ".teardown = teardown,");
        return String.join("\n", CText.block("static const struct scenario scenario =", fields)) + ";\n";
    }

    /** Names and values in turn, of the settings that are not UCX's default. */
    private List<String> environment() {
        List<String> words = new ArrayList<>();
        if (settings.number("tx-max-bufs") > 0) {
            String buffers = String.valueOf(settings.number("tx-max-bufs"));
            words.addAll(List.of("UCX_TCP_TX_MAX_BUFS", buffers, "UCX_TCP_TX_BUFS_GROW", buffers));
        }
        if (!settings.flag("flush-worker-eps")) {
            words.addAll(List.of("UCX_FLUSH_WORKER_EPS", "n"));
        }
        if (settings.flag("resolve-remote-ep-id")) {
            words.addAll(List.of("UCX_RESOLVE_REMOTE_EP_ID", "y"));
        }
        // In error mode PEER, tcp gets a lane for puts only if there is no rendezvous.
        words.addAll(
                settings.flag("software-puts")
                        ? List.of("UCX_TCP_PUT_ENABLE", "n")
                        : List.of("UCX_RNDV_THRESH", "inf"));
        if (!settings.flag("rcache")) {
            words.addAll(List.of("UCX_RCACHE_ENABLE", "n"));
        }
        if (settings.number("keepalive-rounds") > 0) {
            words.addAll(List.of(
                    "UCX_KEEPALIVE_INTERVAL",
                    KEEPALIVE_INTERVAL,
                    "UCX_KEEPALIVE_NUM_EPS",
                    String.valueOf(settings.number("keepalive-num-eps"))));
        }
        return words;
    }

    private static String strings(List<String> words) {
        return Stream.concat(words.stream().map(CText::quote), Stream.of("NULL"))
                .collect(Collectors.joining(", ", "(const char *const[]){", "}"));
    }

    private static String function(String name, List<String> body) {
        return "static void " + name + "(void)\n{\n"
                + CText.indent(body).stream().map(line -> line + "\n").collect(Collectors.joining()) + "}\n";
    }

    private static String resource(String file) {
        try {
            return Resources.toString(Resources.getResource(UcxExport.class, file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
