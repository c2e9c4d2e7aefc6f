package epsim.upstream.internal.export;

import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import java.util.Collections;
import java.util.List;

/** Applications on which the library is known to part from the model, too far to compare the rest. docs/conformance.md explains each. */
final class Skipped {
    private Skipped() {}

    static boolean applies(Scenario application, String release) {
        return readsWithOneCredit(application)
                || mayFillQueueWithOneMessage(application)
                || mixesReceives(application)
                || (release.startsWith("1.") && cancelsMultiReceiveOfRxm(application));
    }

    /** efa's first answer to an emulated read is longer than one credit allows, and the read then never ends. */
    private static boolean readsWithOneCredit(Scenario application) {
        return "1".equals(application.settings().get("window"))
                && !"true".equals(application.settings().get("rdma"))
                && Steps.of(application).stream()
                        .anyMatch(step -> step.kind() == StepKind.READ || step.kind() == StepKind.PEER_READ);
    }

    /** Its longer headers can give a medium message of efa one packet more than in the model, and then it never fits. */
    private static boolean mayFillQueueWithOneMessage(Scenario application) {
        String packets = application.settings().get("medium-packets");
        String queue = application.settings().get("transmit-queue");
        return packets != null && queue != null && Long.parseLong(packets) >= Long.parseLong(queue);
    }

    /** util_srx then takes itself for a receive. What follows depends on the layout of its struct. */
    private static boolean mixesReceives(Scenario application) {
        List<Step> untagged = Steps.of(application).stream()
                .filter(step -> step.kind() == StepKind.RECEIVE || step.kind() == StepKind.MULTI_RECEIVE)
                .filter(step -> !step.has(Keys.TAG))
                .toList();
        return !application.provider().equals("tcp")
                && !Collections.disjoint(endpointsOf(untagged, true), endpointsOf(untagged, false));
    }

    /** Before it used util_srx, rxm left FI_MULTI_RECV out of the error entry, so a wait for the buffer never ends. */
    private static boolean cancelsMultiReceiveOfRxm(Scenario application) {
        List<Step> steps = Steps.of(application);
        List<String> buffers = steps.stream()
                .filter(step -> step.kind() == StepKind.MULTI_RECEIVE)
                .flatMap(step -> step.find(Keys.OPERATION_NAME).stream())
                .toList();
        return application.provider().equals("rxm")
                && steps.stream()
                        .flatMap(step -> step.find(Keys.OPERATION).stream())
                        .anyMatch(cancelled -> buffers.contains(cancelled.simple()));
    }

    private static List<Name> endpointsOf(List<Step> receives, boolean directed) {
        return receives.stream()
                .filter(step -> step.has(Keys.FROM) == directed)
                .map(step -> step.get(Keys.ENDPOINT))
                .toList();
    }
}
