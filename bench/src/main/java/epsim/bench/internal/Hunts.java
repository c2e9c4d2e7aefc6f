package epsim.bench.internal;

import com.google.common.math.Stats;
import epsim.explore.internal.hunt.Guidance;
import epsim.formats.internal.text.Words;
import epsim.models.internal.catalogue.Providers;
import java.util.ArrayList;
import java.util.List;

/** Time to the first failure of each catalogued fix, for a blind hunt and for one with feedback. */
final class Hunts {
    private static final int WARM_UP_RUNS = 2_000;
    private static final int MOST_RUNS = 20_000;

    /** About so many of the EFA model, on one core. */
    private static final int RUNS_IN_A_MINUTE = 120_000;

    /** Hunts for one fix after another, and compares the times of those that either side finds. */
    private static final class Comparison {
        private final Table table = new Table("Fix", "Blind", "With feedback", "Blind's time over feedback's");
        private final List<Double> logRatios = new ArrayList<>();
        private int foundBlind;
        private int foundWithFeedback;

        void add(FixHunt hunt, long mostRuns) {
            FixHunt.Result blind = hunt.search(Guidance.BLIND, mostRuns);
            FixHunt.Result guided = hunt.search(new Guidance.Feedback(List.of()), mostRuns);
            foundBlind += blind.found() ? 1 : 0;
            foundWithFeedback += guided.found() ? 1 : 0;
            String ratio = "";
            if (blind.found() || guided.found()) {
                logRatios.add(Math.log(blind.seconds() / guided.seconds()));
                ratio = Table.number(blind.seconds() / guided.seconds());
            }
            table.add(hunt.name, describe(blind), describe(guided), ratio);
            System.err.println(hunt.name + ": " + describe(blind) + "; " + describe(guided));
        }

        Table finish() {
            double mean = logRatios.isEmpty() ? 1 : Math.exp(Stats.meanOf(logRatios));
            table.add(
                    "All",
                    foundBlind + " found",
                    foundWithFeedback + " found",
                    Table.number(mean) + " by geometric mean; " + Table.target("5", mean >= 5));
            return table;
        }
    }

    private Hunts() {}

    static Table measure(Effort effort) {
        Providers providers = Providers.load();
        Comparison comparison = new Comparison();
        for (String provider : List.of("efa", "tcp", "rxm", "ucp")) {
            long mostRuns = effort.of(provider.equals("efa") ? RUNS_IN_A_MINUTE : MOST_RUNS, 16);
            List<FixHunt> hunts = FixHunt.allOf(provider, providers);
            hunts.stream()
                    .limit(effort.of(5, 0))
                    .forEach(hunt -> hunt.search(new Guidance.Feedback(List.of()), WARM_UP_RUNS));
            hunts.forEach(hunt -> comparison.add(hunt, mostRuns));
        }
        return comparison.finish();
    }

    static String describe(FixHunt.Result result) {
        return (result.found() ? "" : "none in ") + Words.count(result.runs(), "run") + ", "
                + Table.number(result.seconds()) + " s";
    }
}
