package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.CText.block;
import static epsim.upstream.internal.export.CText.call;
import static epsim.upstream.internal.export.CText.quote;

import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The C form of every step. It writes one thread's steps as lines of C. */
final class Statements {
    private final RuntimeNames names;
    private final DomainTypes domains;
    private final Network network;
    private final boolean faulty;

    Statements(RuntimeNames names, DomainTypes domains, Network network) {
        this.names = names;
        this.domains = domains;
        this.network = network;
        faulty = Steps.areFaulty(names.scenario());
    }

    List<String> of(List<Step> steps) {
        return steps.stream().flatMap(step -> of(step).stream()).toList();
    }

    /** The switch has no default, so a step without a C form does not compile. */
    private List<String> of(Step step) {
        return switch (step.kind()) {
            case OPEN_DOMAIN -> checked(step, domain(step));
            case OPEN_CQ ->
                checked(
                        step,
                        call(
                                "open_cq",
                                quote(step.name()),
                                name(step, Keys.DOMAIN),
                                step.get(Keys.WAIT_OBJECT) ? "FI_WAIT_UNSPEC" : "FI_WAIT_NONE"));
            case OPEN_AV -> checked(step, call("open_av", quote(step.name()), name(step, Keys.DOMAIN)));
            case OPEN_EQ -> checked(step, call("open_eq", quote(step.name())));
            case OPEN_ENDPOINT -> checked(step, endpoint(step));
            case ENABLE -> checked(step, call("enable_endpoint", name(step, Keys.ENDPOINT)));
            case ALLOCATE -> statement("allocate_buffer", quote(step.name()), CText.size(step.get(Keys.CAPACITY)));
            case REGISTER_MEMORY ->
                checked(
                        step,
                        call(
                                "register_memory",
                                quote(step.name()),
                                name(step, Keys.DOMAIN),
                                name(step, Keys.REGISTERED)));
            case FREE -> statement("free_memory", name(step, Keys.MEMORY));
            case CLOSE -> close(step);
            case INSERT_ADDRESS -> checked(step, call("insert_address", name(step, Keys.AV), peer(step, Keys.PEER)));
            case REMOVE_ADDRESS -> checked(step, call("remove_address", name(step, Keys.AV), peer(step, Keys.PEER)));
            case CONNECT ->
                checked(
                        step,
                        call(
                                step.get(Keys.AWAIT_CONNECTION) ? "connect_to" : "start_connecting",
                                name(step, Keys.MSG_ENDPOINT),
                                peer(step, Keys.CONNECT_TO)));
            case SHUTDOWN -> checked(step, call("shut_down", name(step, Keys.MSG_ENDPOINT)));
            case SEND, RECEIVE, MULTI_RECEIVE, READ -> checked(step, post(step));
            case CANCEL -> checked(step, call("cancel", name(step, Keys.OPERATION)));
            case POLL -> List.of(poll(step) + ";");
            case SIGNAL_CQ -> checked(step, call("signal_cq", name(step, Keys.CQ)));
            case PEER_SEND -> peerSends(step);
            case IF_ERROR -> block(ifError(step.get(Keys.ENDPOINT)), of(step.body()));
            case LOCK -> block(call("WITH_LOCK", name(step, Keys.MUTEX)), of(step.body()));
            case NEW_MUTEX -> statement("new_mutex", quote(step.name()));
            case REPEAT -> repeat(step);
            case SIGNAL -> statement("raise_signal", quote(step.name()));
            case SLEEP -> statement("sleep_us", Long.toString(TimeUnit.MICROSECONDS.convert(step.get(Keys.TIME))));
            case WAIT ->
                checked(
                        step,
                        call(step.get(Keys.POLLS) ? "wait_polling" : "wait_idly", names.list(step.all(Keys.FOR))));
            case PEER_DIES -> statement("peer_dies", peer(step, Keys.PEER));
            case PEER_RESTARTS -> statement("peer_restarts", peer(step, Keys.PEER));
            case ONE_OF -> oneOf(step);
            case MAYBE -> block("if (random_below(2))", of(step.body()));
            case FAULT_POINT ->
                network.injector(step.keyword())
                        .map(Statements::statement)
                        .orElse(List.of("/* Not injected: " + step.keyword() + ". */"));
            case OPEN_COUNTER,
                    LISTEN,
                    ACCEPT,
                    REJECT,
                    WRITE,
                    PEEK,
                    CLAIM,
                    WAIT_COUNTER,
                    PEER_WRITE,
                    PEER_READ,
                    PEER_CONNECT -> throw names.scenario().origin().error(step, "this step cannot be exported.");
            case OWN -> throw new IllegalArgumentException("a provider's own step is no libfabric call");
        };
    }

    private String name(Step step, Key<Name> key) {
        return names.one(step.get(key));
    }

    private static String peer(Step step, Key<Name> key) {
        return RuntimeNames.peer(step.get(key));
    }

    private static List<String> statement(String function, String... arguments) {
        return List.of(call(function, arguments) + ";");
    }

    private List<String> checked(Step step, String expression) {
        return List.of(ResultChecks.around(expression, step.expected(faulty)));
    }

    private List<String> close(Step step) {
        String function = step.get(Keys.RETRY) ? "close_when_not_busy" : "close_object";
        return names.each(step.get(Keys.OBJECT)).stream()
                .map(object -> ResultChecks.around(call(function, object), step.expected(false)))
                .toList();
    }

    private String domain(Step step) {
        return new CText.Fields()
                .set("name", quote(step.name()))
                .set("type", domains.of(names.scope(), step.name()))
                .set("threading", "FI_THREAD_" + step.get(Keys.THREADING))
                .set("progress", step.get(Keys.PROGRESS))
                .flag("no_resource_management", !step.get(Keys.RESOURCE_MANAGEMENT))
                .flag("source_addresses", step.get(Keys.SOURCE_ADDRESSES))
                .passedTo("open_domain");
    }

    private String endpoint(Step step) {
        return new CText.Fields()
                .set("name", quote(step.name()))
                .set("domain", name(step, Keys.DOMAIN))
                .optional("tx_cq", names.one(step.find(Keys.TX_CQ)))
                .optional("rx_cq", names.one(step.find(Keys.RX_CQ)))
                .optional("av", names.one(step.find(Keys.BOUND_AV)))
                .optional("eq", names.one(step.find(Keys.BOUND_EQ)))
                .flag("connects_by_step", Steps.opensMsgEndpoint(step))
                .flag("disabled", !step.get(Keys.ENABLED))
                .passedTo("open_endpoint");
    }

    private String post(Step step) {
        return new CText.Fields()
                .set("verb", Verb.of(step))
                .optional("name", step.find(Keys.OPERATION_NAME).map(CText::quote))
                .set("endpoint", name(step, Keys.ENDPOINT))
                .optional("peer", Steps.peerOf(step).map(RuntimeNames::peer))
                .messages(step.get(Keys.SIZE), step.get(Keys.COUNT), Steps.tagOf(step))
                .optional("buffer", names.one(step.find(Keys.BUFFER)))
                .optional("min_free", step.find(Keys.MIN_FREE).map(CText::size))
                .flag("no_retry", step.expected(faulty).allowed().contains(Errno.EAGAIN.result()))
                .passedTo("post");
    }

    private List<String> peerSends(Step step) {
        return names.each(step.get(Keys.RECEIVER)).stream()
                .map(endpoint -> new CText.Fields()
                                .set("to", endpoint)
                                .messages(step.get(Keys.SIZE), step.get(Keys.COUNT), Steps.tagOf(step))
                                .passedTo("peer_sends")
                        + ";")
                .toList();
    }

    private String poll(Step step) {
        List<Name> queues = Stream.concat(step.all(Keys.CQS).stream(), step.all(Keys.EQS).stream())
                .toList();
        // libfabric counts in milliseconds, and a shorter timeout must still block.
        String timeout = step.find(Keys.TIMEOUT)
                .map(time -> Long.toString(time.plusMillis(1).minusNanos(1).toMillis()))
                .orElse("FOREVER");
        return new CText.Fields()
                .set("queues", names.list(queues))
                .when(step.has(Keys.UNTIL), "until", names.list(step.all(Keys.UNTIL)))
                .when(step.has(Keys.BATCH), "batch", step.get(Keys.BATCH))
                .flag("blocking", step.get(Keys.BLOCKING))
                .when(step.get(Keys.BLOCKING), "timeout_ms", timeout)
                .optional("mutex", names.one(step.find(Keys.READ_MUTEX)))
                .passedTo("poll_queues");
    }

    private List<String> repeat(Step step) {
        List<String> body = new ArrayList<>(of(step.body()));
        step.find(Keys.UNTIL_ERROR).ifPresent(endpoint -> body.addAll(List.of(ifError(endpoint), "\tbreak;")));
        return block("for (int i = 0; i < " + step.get(Keys.TIMES) + "; i++)", body);
    }

    private List<String> oneOf(Step step) {
        List<String> lines = new ArrayList<>();
        lines.add("switch (random_below(" + step.bodies().size() + ")) {");
        for (int branch = 0; branch < step.bodies().size(); branch++) {
            lines.add("case " + branch + ":");
            lines.addAll(CText.indent(of(step.bodies().get(branch))));
            lines.add("\tbreak;");
        }
        lines.add("}");
        return lines;
    }

    private String ifError(Name endpoint) {
        return "if (" + call("had_error", names.one(endpoint)) + ")";
    }
}
