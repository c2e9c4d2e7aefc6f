package epsim.scenarios.internal.language;

import java.util.ArrayList;
import java.util.List;

/** Walks over steps. */
public final class Steps {
    private Steps() {}

    /** Each step in the order of the file, a block before what it holds, and calls without their results. */
    public static List<Step> flatten(List<? extends Step> steps) {
        List<Step> all = new ArrayList<>();
        for (Step step : steps) {
            all.add(step instanceof Step.Expecting expecting ? expecting.call() : step);
            if (step instanceof Step.Block block) {
                block.bodies().forEach(body -> all.addAll(flatten(body)));
            }
        }
        return all;
    }

    /** As {@link #flatten}, for the setup, the peers, the threads and the teardown. */
    public static List<Step> of(Scenario scenario) {
        List<Step> all = new ArrayList<>(scenario.setup());
        scenario.peers().forEach(peer -> all.addAll(peer.steps()));
        scenario.threads().forEach(thread -> all.addAll(thread.steps()));
        all.addAll(scenario.teardown());
        return flatten(all);
    }
}
