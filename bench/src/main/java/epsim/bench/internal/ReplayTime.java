package epsim.bench.internal;

import epsim.core.Outcome;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** How long a user waits for the story of a bundled failure: the launcher, a cold JVM and the report. */
final class ReplayTime {
    private ReplayTime() {}

    static Table measure(Effort effort) throws Exception {
        ScenarioTarget target = Inputs.bundled(Inputs.FLAGSHIP);
        Predicate<Outcome> fails = outcome -> target.expectations().get(0).isShownBy(outcome);
        long seed = Sweeps.firstHit(Workers.of(1), target, Budget.of(target.seeds()), fails)
                .orElseThrow()
                .seed();
        List<String> command = List.of("./epsim", "replay", Inputs.FLAGSHIP, "--seed", Long.toString(seed));
        double seconds = effort.median(() -> Processes.seconds(Path.of("."), command));
        Table table = new Table("Command", "Wall time", "Target");
        table.add(
                "`" + String.join(" ", command) + "`",
                Table.number(seconds) + " s",
                Table.target("about a second (under 1.5)", seconds < 1.5));
        return table;
    }
}
