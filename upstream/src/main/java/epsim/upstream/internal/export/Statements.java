package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.CText.block;
import static epsim.upstream.internal.export.CText.call;
import static epsim.upstream.internal.export.CText.quote;

import epsim.models.Provider;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The C form of every step. It writes one thread's steps as lines of C. */
final class Statements {
    private final RuntimeNames names;
    private final Provider provider;
    private final DomainTypes domains;
    private final Network network;
    private final boolean faulty;
    private final StepFields fields;

    Statements(RuntimeNames names, Provider provider, DomainTypes domains, Network network) {
        this.names = names;
        this.provider = provider;
        this.domains = domains;
        this.network = network;
        faulty = Steps.areFaulty(names.scenario());
        fields = new StepFields(names, faulty);
    }

    List<String> of(List<Step> steps) {
        return steps.stream().flatMap(step -> of(step).stream()).toList();
    }

    /** The switch has no default, so a step without a C form does not compile. */
    private List<String> of(Step step) {
        return switch (step.kind()) {
            case OPEN_DOMAIN -> checked(step, fields.domain(step, domains).passedTo("open_domain"));
            case OPEN_CQ -> checked(step, fields.queue(step).passedTo("open_cq"));
            case OPEN_COUNTER -> checked(step, fields.queue(step).passedTo("open_counter"));
            case OPEN_AV -> checked(step, call("open_av", quote(step.name()), name(step, Keys.DOMAIN)));
            case OPEN_EQ -> checked(step, call("open_eq", quote(step.name())));
            case OPEN_ENDPOINT -> checked(step, fields.endpoint(step).passedTo("open_endpoint"));
            case ENABLE -> checked(step, call("enable_endpoint", name(step, Keys.ENDPOINT)));
            case ALLOCATE -> statement("allocate_buffer", quote(step.name()), CText.size(step.get(Keys.CAPACITY)));
            case REGISTER_MEMORY -> checked(step, fields.region(step).passedTo("register_memory"));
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
            case LISTEN -> checked(step, call("open_listener", quote(step.name()), name(step, Keys.EQ)));
            case ACCEPT ->
                checked(
                        step,
                        call(
                                step.get(Keys.AWAIT_CONNECTION) ? "accept_connection" : "start_accepting",
                                name(step, Keys.ACCEPTING)));
            case REJECT -> checked(step, call("reject_request", name(step, Keys.LISTENER)));
            case SHUTDOWN -> checked(step, call("shut_down", name(step, Keys.MSG_ENDPOINT)));
            case SEND, WRITE, RECEIVE, MULTI_RECEIVE, READ, PEEK ->
                checked(step, fields.post(step).passedTo("post"));
            case CLAIM -> checked(step, fields.claim(step).passedTo("claim"));
            case CANCEL -> checked(step, call("cancel", name(step, Keys.OPERATION)));
            case POLL -> List.of(fields.poll(step).passedTo("poll_queues") + ";");
            case WAIT_COUNTER ->
                checked(
                        step,
                        call(
                                step.get(Keys.BLOCKS_ON_COUNTER) ? "block_on_counter" : "poll_counter",
                                name(step, Keys.COUNTER),
                                Long.toString(step.get(Keys.VALUE)),
                                timeout(step)));
            case SIGNAL_CQ -> checked(step, call("signal_cq", name(step, Keys.CQ)));
            case PEER_SEND -> peerPosts(step, Verb.SEND, Keys.RECEIVER);
            case PEER_WRITE -> peerPosts(step, Verb.WRITE, Keys.RECEIVER);
            case PEER_READ -> peerPosts(step, Verb.READ, Keys.READ_THROUGH);
            case PEER_CONNECT -> statement("peer_connects", name(step, Keys.LISTENER));
            case IF_ERROR -> block(ifError(step.get(Keys.ENDPOINT)), of(step.body()));
            case LOCK -> block(call("WITH_LOCK", name(step, Keys.MUTEX)), of(step.body()));
            case NEW_MUTEX -> statement("new_mutex", quote(step.name()));
            case REPEAT -> repeat(step);
            case SIGNAL -> statement("raise_signal", quote(step.name()));
            case SLEEP -> statement("sleep_us", Long.toString(TimeUnit.MICROSECONDS.convert(step.get(Keys.TIME))));
            case WAIT ->
                checked(
                        step,
                        call(
                                step.get(Keys.POLLS) ? "wait_polling" : "wait_idly",
                                names.list(step.all(Keys.FOR)),
                                timeout(step)));
            case PEER_DIES -> statement("peer_dies", peer(step, Keys.PEER));
            case PEER_RESTARTS -> statement("peer_restarts", peer(step, Keys.PEER));
            case ONE_OF -> oneOf(step);
            case MAYBE -> block("if (random_below(2))", of(step.body()));
            case FAULT_POINT ->
                network.injector(step.keyword())
                        .map(Statements::statement)
                        .orElse(List.of("/* Not injected: " + step.keyword() + ". */"));
            case OWN -> checked(step, OwnCalls.of(step, provider, names));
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

    private List<String> peerPosts(Step step, Verb verb, Key<Name> endpoints) {
        return names.each(step.get(endpoints)).stream()
                .map(endpoint -> fields.peerPost(step, verb, endpoint).passedTo("peer_posts") + ";")
                .toList();
    }

    private static String timeout(Step step) {
        return step.find(Keys.GIVE_UP_AFTER)
                .map(time -> Long.toString(TimeUnit.MICROSECONDS.convert(time)))
                .orElse("FOREVER");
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
