package epsim.core.internal.engine;

import epsim.core.Options;
import epsim.core.Program;
import epsim.core.internal.fiber.Fibers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the runs on one Java thread reuse, so that starting one is cheap. Nothing in it affects a run. */
public final class Workspace {
    final Fibers fibers;
    final Store store = new Store();
    final Words words = new Words(store);
    final IdleCycle.Prover cycles = new IdleCycle.Prover();
    private final List<@Nullable AccessLog> logs = new ArrayList<>();

    /** By name and site: whether the fault point has ever failed. */
    final Map<String, Map<String, Boolean>> faultPoints = new LinkedHashMap<>();

    private long stepsOfEarlierRuns;
    private @Nullable Run latest;

    public Workspace(Options.Threads threads) {
        fibers = Fibers.of(threads);
    }

    /** Prepares a run. The workspace's earlier runs must not be used any more. */
    public Run prepare(Program program, Plan plan, Detail detail) {
        stepsOfEarlierRuns = heartbeat() + 1;
        store.reset(plan.observer());
        words.reset();
        Run run = new Run(this, program, plan, detail);
        latest = run;
        return run;
    }

    /** Read by a watchdog without a lock: a stale value only delays it. */
    public long heartbeat() {
        Run run = latest;
        return stepsOfEarlierRuns + (run == null ? 0 : run.scheduler.spent);
    }

    public SortedMap<String, Boolean> faultPoints() {
        SortedMap<String, Boolean> points = new TreeMap<>();
        faultPoints.forEach((name, sites) -> sites.forEach((site, failed) -> points.put(name + " at " + site, failed)));
        return points;
    }

    AccessLog log(int thread) {
        while (logs.size() <= thread) {
            logs.add(null);
        }
        AccessLog log = logs.get(thread);
        if (log == null) {
            log = new AccessLog();
            logs.set(thread, log);
        }
        log.reset();
        return log;
    }
}
