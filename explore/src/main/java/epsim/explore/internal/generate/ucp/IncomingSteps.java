package epsim.explore.internal.generate.ucp;

import static epsim.explore.internal.generate.ucp.UcpGenerator.WORKER;
import static epsim.explore.internal.generate.ucp.UcpGenerator.call;

import epsim.explore.internal.generate.choices.Choices;
import epsim.scenarios.internal.language.Step;
import java.util.ArrayList;
import java.util.List;

/** What one thread does about messages that need no request: probes, and active messages with their handlers. */
final class IncomingSteps {
    private static final int IDS = 3;

    private final Choices choices;
    private final Circumstances circumstances;
    private final List<Step> steps;
    private final List<String> handled = new ArrayList<>();

    IncomingSteps(Choices choices, Circumstances circumstances, List<Step> steps) {
        this.choices = choices;
        this.circumstances = circumstances;
        this.steps = steps;
    }

    void probe() {
        steps.add(call("peer-tag-send", "from", choices.pick(circumstances.peers()), "worker", WORKER));
        steps.add(call("worker-progress", "worker", WORKER));
        steps.add(call("tag-probe", "worker", WORKER));
    }

    /** A message may also come before its handler is set. It is then dropped, so nothing waits for it. */
    void activeMessage() {
        if (!circumstances.hasActiveMessages()) {
            return;
        }
        for (int count = choices.between(0, 2); count > 0; count--) {
            String id = anyId();
            handled.add(id);
            steps.add(call("am-handler", "worker", WORKER, "id", id, "keep", eitherWay()));
        }
        String id = handled.isEmpty() ? anyId() : choices.pick(handled);
        steps.add(call(
                "peer-am-send",
                "from",
                choices.pick(circumstances.peers()),
                "worker",
                WORKER,
                "id",
                id,
                "long",
                eitherWay()));
        if (!handled.isEmpty() && circumstances.messagesArrive()) {
            steps.add(call("am-recv", "worker", WORKER, "by", choices.pick(List.of("receive", "release"))));
        }
    }

    private String anyId() {
        return String.valueOf(choices.below(IDS));
    }

    private String eitherWay() {
        return String.valueOf(choices.chance(50));
    }
}
