package epsim.explore.internal.hunt;

import com.google.common.base.Stopwatch;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.explore.internal.shrink.Place;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.Survey;
import epsim.explore.internal.sweep.Worker;
import epsim.explore.internal.sweep.Workers;
import epsim.explore.internal.target.Target;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.ScenarioResult;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Searches, then shrinks and saves what it found. The result does not depend on the number of jobs. */
public final class Hunt {
    private final Ground ground;
    private final Workers workers;
    private final Bag bag;

    private record Found(Lead lead, Catch saved) {}

    public Hunt(Ground ground, Workers workers, Bag bag) {
        this.ground = ground;
        this.workers = workers;
        this.bag = bag;
    }

    /** The budget limits the search. The shrinking after it is limited by work, so that it is repeatable. */
    public HuntResult run(Budget budget) {
        Stopwatch clock = Stopwatch.createStarted();
        Target whole = ground.whole();
        Survey survey = Survey.of(workers, whole, budget, programs());
        List<List<Found>> byCause = byCause(minimize(Lead.in(survey)));
        ScenarioResult result = new ScenarioResult(
                whole.subject(),
                survey.search(),
                survey.counts(),
                byCause.stream().map(Hunt::cause).toList(),
                List.of(),
                Optional.of(survey.reach()),
                clock.elapsed());
        Function<Found, HuntResult.Failure> timed =
                found -> new HuntResult.Failure(found.saved(), found.lead().seed() - budget.firstSeed() + 1);
        return new HuntResult(
                result,
                survey.programs(),
                byCause.stream().map(same -> same.stream().map(timed).toList()).toList(),
                survey.firstInconclusive().stream()
                        .mapToObj(seed -> bag.keepRun("inconclusive", seed))
                        .findFirst());
    }

    private Survey.Programs programs() {
        return new Survey.Programs() {
            @Override
            public Program programOf(long seed) {
                return ground.applications().program(ground.applicationOf(seed).application());
            }

            @Override
            public long runSeed(long seed) {
                return Ground.runSeedOf(seed);
            }

            @Override
            public List<String> phrasesIn(Outcome outcome) {
                return outcome.findings().stream()
                        .flatMap(finding -> Place.ruleOf(finding).stream())
                        .toList();
            }

            @Override
            public String howToRepeat(long seed) {
                return bag.keepRun("fault", seed);
            }
        };
    }

    /** The user cannot interrupt this, since what was found must be saved. */
    private List<Found> minimize(List<Lead> leads) {
        List<Minimizer> minimizers = leads.stream()
                .map(lead -> new Minimizer(
                        ground,
                        lead.place(),
                        ground.applicationOf(lead.seed()),
                        Ground.runSeedOf(lead.seed()),
                        lead.work()))
                .toList();
        Workers steady = new Workers(workers.jobs(), () -> false, workers.progress(), workers.patience());
        steady.run("shrinking", leads.size(), Optional.empty(), () -> new Worker() {
            private volatile int current;

            @Override
            public boolean perform(long index) {
                current = (int) index;
                minimizers.get(current).witnesses();
                return true;
            }

            @Override
            public long heartbeat() {
                return minimizers.get(current).heartbeat();
            }

            @Override
            public String describe(long index) {
                return "shrinking " + leads.get((int) index).place();
            }
        });
        return IntStream.range(0, leads.size())
                .mapToObj(index -> new Found(
                        leads.get(index), bag.keep(minimizers.get(index).conclude(steady))))
                .toList();
    }

    /** The most frequent cause first. */
    private static List<List<Found>> byCause(List<Found> all) {
        return all.stream()
                .collect(Collectors.groupingBy(
                        found -> found.saved().minimal().cause(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(same -> -cause(same).count()))
                .toList();
    }

    private static Cause cause(List<Found> same) {
        return new Cause(
                same.stream().map(found -> found.saved().counted(found.lead())).toList(),
                same.get(0).saved().minimal().remedy(),
                false);
    }
}
