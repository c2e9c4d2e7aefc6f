package epsim.bench.internal;

import epsim.core.Options;
import epsim.core.Options.Strategy;
import epsim.core.Outcome;
import epsim.core.Simulator;
import epsim.core.programs.Specimen;
import epsim.core.programs.Twin;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.formats.internal.text.Words;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.language.Expectation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Mean runs to the first failure under each strategy. These are counts, so they are the same on any machine. */
final class Detection {
    /** A bundled scenario with a smaller budget fails so often that strategies hardly differ. */
    private static final int HARD_BUDGET = 1000;

    private record Bug(Target target, Predicate<Outcome> shows, int mostRuns) {}

    private Detection() {}

    static Table measure(Effort effort) {
        Table table = new Table("Bug", "`mix`", "`random`", "`pct`", "`pos`");
        bugs(effort).parallelStream()
                .map(bug -> Stream.concat(
                                Stream.of(bug.target().subject().name()),
                                Stream.of(Strategy.MIX, Strategy.RANDOM, Strategy.PCT, Strategy.POS)
                                        .map(strategy -> meanRuns(bug, strategy, effort.of(50, 1))))
                        .toArray(String[]::new))
                .forEachOrdered(table::add);
        return table;
    }

    private static List<Bug> bugs(Effort effort) {
        List<Bug> bugs = new ArrayList<>();
        for (Specimen specimen : Specimen.values()) {
            Target target = Target.of(Words.keyword(specimen), specimen.program(Twin.BUGGY), Options.defaults());
            bugs.add(new Bug(target, outcome -> !outcome.findings().isEmpty(), effort.of(100_000, 50)));
        }
        for (String name : Bundled.names()) {
            ScenarioTarget target = Inputs.bundled(name);
            if (target.seeds() >= HARD_BUDGET && !target.expectations().isEmpty()) {
                Expectation first = target.expectations().get(0);
                bugs.add(new Bug(target, outcome -> first.isShownBy(outcome), effort.of(8000, 5)));
            }
        }
        return bugs;
    }

    /** Runs are independent, so the mean gap between failures is also the mean wait for the first. */
    private static String meanRuns(Bug bug, Strategy strategy, int enoughFailures) {
        Simulator simulator =
                new Simulator(bug.target().program(), bug.target().options().withStrategy(strategy));
        int runs = 0;
        int failures = 0;
        while (runs < bug.mostRuns() && failures < enoughFailures) {
            failures += bug.shows().test(simulator.run(++runs)) ? 1 : 0;
        }
        if (failures == 0) {
            return "none in " + Table.number(runs);
        }
        return Table.number((double) runs / failures) + (failures < enoughFailures ? " (" + failures + ")" : "");
    }
}
