package epsim.jqwik;

import epsim.core.Options;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Schedule;
import epsim.explore.internal.hunt.Ground;
import epsim.explore.internal.hunt.Minimal;
import epsim.explore.internal.shrink.Place;
import epsim.reports.internal.result.Remedy;
import java.util.ArrayList;
import java.util.List;

/**
 * What became of a failure with every catalogued fix on.
 *
 * @param conclusive whether the failure came as often as was asked without the fixes
 * @param unclean the runs with the fixes that had a finding or hit the step limit
 */
record FixTrial(boolean conclusive, List<GeneratedRun> unclean) {
    private static final int MOST_SEEDS = 500;
    private static final int MOST_SEEDS_IF_RARE = 100_000;

    /**
     * Runs the application on both builds, from the seed that failed on, until it has failed {@code sightings} times.
     * A failure that the fixes leave alone is missed with a chance of about e^-sightings.
     */
    static FixTrial of(Application application, long failedSeed, Place place, int sightings) {
        Application mended = application.subject.mend(application.generated).orElse(null);
        List<GeneratedRun> unclean = new ArrayList<>();
        int seen = 0;
        for (int offset = 0; mended != null && seen < sightings && offset < MOST_SEEDS; offset++) {
            long seed = Ground.runSeedOf(failedSeed + offset);
            GeneratedRun run = new GeneratedRun(mended, seed);
            if (!run.outcome().isClean()) {
                unclean.add(run);
            }
            seen += offset == 0 || place.isIn(application.runner().run(seed)) ? 1 : 0;
        }
        return new FixTrial(seen == sightings, unclean);
    }

    /** Whether the fixes remove a failure that was too rare for a sweep, by a longer trial of runs like its own. */
    static boolean removesRare(Ground ground, Minimal minimal, int sightings) {
        Ground mended = ground.mended().orElse(null);
        if (mended == null || !(minimal.remedy() instanceof Remedy.TooRare)) {
            return false;
        }
        Schedule failing = minimal.trace().schedule();
        Options alike = ground.options().withMemory(failing.memory()).withSwitching(failing.switching());
        Runner without = new Runner(ground.applications().program(minimal.scenario()), alike);
        Runner with = new Runner(mended.applications().program(minimal.scenario()), alike);
        int seen = 0;
        for (long seed = 1; seen < sightings && seed <= MOST_SEEDS_IF_RARE; seed++) {
            if (!with.run(seed).isClean()) {
                return false;
            }
            seen += minimal.place().isIn(without.run(seed)) ? 1 : 0;
        }
        return seen == sightings;
    }

    boolean removesAll() {
        return conclusive && unclean.isEmpty();
    }
}
