package epsim.scenarios.internal.hunt;

import com.google.common.base.Stopwatch;
import epsim.core.Program;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.ScenarioResult;
import epsim.scenarios.internal.shrink.Witness;
import epsim.scenarios.internal.sweep.Budget;
import epsim.scenarios.internal.sweep.Survey;
import epsim.scenarios.internal.sweep.Target;
import epsim.scenarios.internal.sweep.Worker;
import epsim.scenarios.internal.sweep.Workers;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** Searches, then shrinks and saves what it found. The result does not depend on the number of jobs. */
public final class Hunt {
    private final Ground ground;
    private final Workers workers;
    private final Bag bag;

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
        List<Catch> catches = minimize(Lead.in(survey)).stream().map(bag::keep).toList();
        ScenarioResult result = new ScenarioResult(
                whole.subject(),
                survey.search(),
                survey.counts(),
                causes(catches),
                List.of(),
                Optional.of(survey.reach()),
                clock.elapsed());
        Optional<String> inconclusive = survey.firstInconclusive().stream()
                .mapToObj(seed -> bag.keepRun("inconclusive", seed))
                .findFirst();
        return new HuntResult(result, survey.programs(), budget.firstSeed(), catches, inconclusive);
    }

    private Survey.Programs programs() {
        return new Survey.Programs() {
            @Override
            public Program programOf(long seed) {
                return ground.applications().program(ground.applicationOf(seed).application());
            }

            @Override
            public long runSeed(long seed) {
                return ground.runSeedOf(seed);
            }

            @Override
            public String howToRepeat(long seed) {
                return bag.keepRun("fault", seed);
            }
        };
    }

    /** Each job takes whole failures. The user cannot interrupt this, since what was found must be saved. */
    private List<Minimal> minimize(List<Lead> leads) {
        SortedMap<Long, List<Witness>> histories = new ConcurrentSkipListMap<>();
        List<Minimizer> minimizers =
                leads.stream().map(lead -> new Minimizer(ground, lead)).toList();
        Workers steady = new Workers(workers.jobs(), () -> false, workers.progress(), workers.patience());
        steady.run("shrinking", leads.size(), Optional.empty(), () -> new Worker() {
            private volatile Minimizer current = minimizers.get(0);

            @Override
            public boolean perform(long index) {
                current = minimizers.get((int) index);
                histories.put(index, current.shrinkApplication());
                return true;
            }

            @Override
            public long heartbeat() {
                return current.heartbeat();
            }

            @Override
            public String describe(long index) {
                return "shrinking " + leads.get((int) index).place();
            }
        });
        return histories.entrySet().stream()
                .map(history -> minimizers.get(history.getKey().intValue()).conclude(history.getValue(), steady))
                .toList();
    }

    private static List<Cause> causes(List<Catch> catches) {
        return catches.stream()
                .collect(Collectors.groupingBy(each -> each.minimal().cause(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new Cause(
                        same.stream().map(Catch::finding).toList(),
                        same.get(0).minimal().remedy(),
                        false))
                .sorted(Comparator.comparingLong(Cause::count).reversed())
                .toList();
    }
}
