package epsim.explore.internal.generate.ucp;

import static epsim.explore.internal.generate.ucp.UcpGenerator.WORKER;
import static epsim.explore.internal.generate.ucp.UcpGenerator.call;

import epsim.explore.internal.generate.choices.Choices;
import epsim.scenarios.internal.language.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one thread does with endpoints of its own. It leaves no request and no key behind. */
final class ThreadSteps {
    private static final int MOST_MOVES = 14;
    private static final int MOST_ENDPOINTS = 3;

    private enum Move {
        SEND,
        PROGRESS,
        CLOSE,
        OPEN,
        FLUSH_ENDPOINT,
        FLUSH_WORKER,
        PUT,
        WAIT,
        BURST,
        RECEIVE,
        GET,
        PROBE,
        ACTIVE_MESSAGE,
        MAP
    }

    /** @param keys the remote key, once one is unpacked */
    private record Endpoint(String name, boolean handlesErrors, boolean closesOnError, List<String> keys) {}

    /** @param mayBeAbandoned whether the thread may free it without waiting */
    private record Request(String name, boolean mayBeAbandoned) {}

    private final Choices choices;
    private final List<String> peers;
    private final Circumstances circumstances;
    private final IncomingSteps incoming;
    private final List<Step> steps = new ArrayList<>();
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final List<Request> requests = new ArrayList<>();
    private int names;

    ThreadSteps(Choices choices, Circumstances circumstances) {
        this.choices = choices;
        this.circumstances = circumstances;
        peers = circumstances.peers();
        incoming = new IncomingSteps(choices, circumstances, steps);
    }

    List<Step> write() {
        for (int count = choices.between(1, MOST_ENDPOINTS); count > 0; count--) {
            open();
        }
        List<Move> habits = habits();
        for (int count = choices.between(0, MOST_MOVES); count > 0; count--) {
            make(endpoints.isEmpty() ? Move.OPEN : choices.pick(habits));
        }
        while (!endpoints.isEmpty()) {
            Endpoint ep = take(endpoints);
            if (choices.chance(15)) {
                // Destroying the worker closes it.
                destroyKeys(ep);
            } else {
                close(ep);
            }
        }
        while (!requests.isEmpty()) {
            settleRequest();
        }
        return steps;
    }

    /** A thread that leaves most moves out makes the others often enough to reach deep states. */
    private List<Move> habits() {
        int percent = choices.pick(List.of(100, 50, 25));
        return Arrays.stream(Move.values())
                .filter(move -> move == Move.SEND || choices.chance(percent))
                .toList();
    }

    private void make(Move move) {
        switch (move) {
            case SEND -> send(choices.pick(endpoints), 1);
            case BURST -> send(choices.pick(endpoints), choices.between(2, 4));
            case PROGRESS -> steps.add(call("worker-progress", "worker", WORKER));
            case CLOSE -> close(take(endpoints));
            case OPEN -> open();
            case FLUSH_ENDPOINT ->
                steps.add(call("ep-flush", "ep", choices.pick(endpoints).name, "request", request("flush", false)));
            case FLUSH_WORKER -> flushWorker();
            case PUT -> transfer("put", choices.pick(endpoints));
            case GET -> transfer("get", choices.pick(endpoints));
            case PROBE -> incoming.probe();
            case ACTIVE_MESSAGE -> incoming.activeMessage();
            case MAP -> mapMemory();
            case RECEIVE -> receive();
            case WAIT -> settleRequest();
        }
    }

    private void open() {
        if (endpoints.size() == MOST_ENDPOINTS) {
            return;
        }
        // Only error mode PEER promises that a request completes when its peer dies.
        boolean handlesErrors =
                circumstances.careless() ? choices.chance(25) : circumstances.peersMayDie() || !choices.chance(25);
        // A handler that closes would have to agree with the other threads first.
        boolean closes = handlesErrors && circumstances.peersMayDie() && !circumstances.shared() && choices.chance(25);
        Endpoint ep = new Endpoint(name("ep"), handlesErrors, closes, new ArrayList<>());
        steps.add(call(
                "ep-create",
                "name",
                ep.name,
                "worker",
                WORKER,
                "to",
                choices.pick(peers),
                "err-mode",
                handlesErrors ? "peer" : "none",
                "on-error",
                closes ? "close" : "note"));
        endpoints.add(ep);
    }

    private void send(Endpoint ep, int count) {
        boolean active = circumstances.hasActiveMessages() && choices.chance(25);
        for (int sent = 0; sent < count; sent++) {
            String request = request("send", true);
            steps.add(
                    active
                            ? call(
                                    "am-send",
                                    "ep",
                                    ep.name,
                                    "copy-header",
                                    String.valueOf(choices.chance(50)),
                                    "request",
                                    request)
                            : call("tag-send", "ep", ep.name, "request", request));
        }
    }

    /** A worker is not destroyed while its flush goes on, so somebody must wait for that. */
    private void flushWorker() {
        if (!circumstances.careless()) {
            steps.add(call("worker-flush", "worker", WORKER, "request", request("flush", false)));
        }
    }

    /** The context has no lock, so only a lone thread maps. */
    private void mapMemory() {
        if (!circumstances.shared()) {
            String memory = name("memory");
            steps.add(call(
                    "mem-map",
                    "name",
                    memory,
                    "context",
                    UcpGenerator.CONTEXT,
                    "allocate",
                    String.valueOf(choices.chance(50))));
            steps.add(call("mem-unmap", "memory", memory));
        }
    }

    /** Nobody promises a message for this very receive, so it is cancelled before anything waits for it. */
    private void receive() {
        if (choices.chance(50)) {
            steps.add(call("peer-tag-send", "from", choices.pick(peers), "worker", WORKER));
        }
        String request = request("recv", true);
        steps.add(call("tag-recv", "worker", WORKER, "request", request));
        if (choices.chance(50)) {
            make(Move.PROGRESS);
        }
        steps.add(call("request-cancel", "request", request));
    }

    /** A key must go before its endpoint, and after a wait for its operations. */
    private void transfer(String step, Endpoint ep) {
        if (ep.closesOnError || circumstances.careless()) {
            return;
        }
        if (ep.keys.isEmpty()) {
            ep.keys.add(name("key"));
            steps.add(call("rkey-unpack", "name", ep.keys.get(0), "ep", ep.name));
        }
        steps.add(call(step, "rkey", ep.keys.get(0), "request", request(step, true)));
    }

    private void close(Endpoint ep) {
        destroyKeys(ep);
        // A forced close needs error mode PEER (U3).
        String force = String.valueOf(ep.handlesErrors && choices.chance(50));
        steps.add(call("ep-close", "ep", ep.name, "force", force, "request", request("close", false)));
    }

    /** A key goes after its operations are flushed, and before its endpoint (U12). */
    private void destroyKeys(Endpoint ep) {
        for (String key : ep.keys) {
            steps.add(call("ep-flush", "ep", ep.name));
            steps.add(call("rkey-destroy", "rkey", key));
        }
    }

    private void settleRequest() {
        if (!requests.isEmpty()) {
            Request request = take(requests);
            boolean abandon = circumstances.careless() || (request.mayBeAbandoned && choices.chance(25));
            steps.add(call(abandon ? "request-free" : "request-wait", "request", request.name));
        }
    }

    private String request(String kind, boolean mayBeAbandoned) {
        Request request = new Request(name(kind), mayBeAbandoned);
        requests.add(request);
        return request.name;
    }

    private String name(String kind) {
        return kind + ++names;
    }

    private <T> T take(List<T> list) {
        return list.remove(choices.below(list.size()));
    }
}
