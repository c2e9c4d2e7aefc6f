package epsim.core.internal.run;

import epsim.core.Options;
import epsim.core.Program;
import epsim.core.internal.fiber.Fibers;
import epsim.core.internal.memory.WordTable;
import epsim.core.internal.schedule.IdleCycle;
import epsim.core.internal.schedule.RecordedDetail;
import epsim.core.internal.schedule.RunPlan;
import epsim.core.internal.state.Store;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the runs on one Java thread reuse, so that starting one is cheap. Nothing in it affects a run. */
public final class Workspace {
    final Fibers fibers;
    final Store store = new Store();
    final WordTable words = new WordTable(store);
    final IdleCycle.Finder cycles = new IdleCycle.Finder();

    final Map<String, Map<String, Boolean>> faultPoints = new LinkedHashMap<>();

    private long stepsOfEarlierRuns;
    private @Nullable SimulatedRun latest;

    public Workspace(Options.Threads threads) {
        fibers = Fibers.of(threads);
    }

    /** Prepares a run. The workspace's earlier runs must not be used any more. */
    public SimulatedRun prepare(Program program, RunPlan plan, RecordedDetail detail) {
        stepsOfEarlierRuns = heartbeat() + 1;
        store.reset();
        words.reset();
        SimulatedRun run = new SimulatedRun(this, program, plan, detail);
        latest = run;
        return run;
    }

    /** Read by a watchdog without a lock: a stale value only delays it. */
    public long heartbeat() {
        SimulatedRun run = latest;
        return stepsOfEarlierRuns + (run == null ? 0 : run.spent());
    }

    public SortedMap<String, Boolean> faultPoints() {
        SortedMap<String, Boolean> points = new TreeMap<>();
        faultPoints.forEach((name, sites) -> sites.forEach((site, failed) -> points.put(name + " at " + site, failed)));
        return points;
    }
}
