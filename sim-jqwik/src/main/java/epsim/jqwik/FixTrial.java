package epsim.jqwik;

import epsim.scenarios.internal.hunt.Ground;
import epsim.scenarios.internal.shrink.Place;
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

    boolean removesAll() {
        return conclusive && unclean.isEmpty();
    }
}
