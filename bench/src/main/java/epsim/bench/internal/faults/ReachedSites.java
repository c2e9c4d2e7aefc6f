package epsim.bench.internal.faults;

import epsim.core.internal.Runner;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Finds the sites that generated applications reach on a provider's latest release, while the models are {@linkplain
 * SiteVisitor#marked marked}. The models also hold the code of older releases, where a fault would change nothing.
 */
public final class ReachedSites {
    private static final int APPLICATIONS = 1_000;
    private static final BitSet REACHED = new BitSet();

    private ReachedSites() {}

    public static void mark(int site) {
        REACHED.set(site);
    }

    static IntStream in(String provider) {
        REACHED.clear();
        HuntTarget hunt = new HuntTarget(provider, Overrides.NONE, Providers.load());
        Runner memory = hunt.runnerOf(hunt.applicationOf(1).application());
        for (long application = 0; application < APPLICATIONS; application++) {
            long seed = 1 + application * HuntTarget.SEEDS_PER_APPLICATION;
            memory.with(hunt.applications().program(hunt.applicationOf(seed).application()), hunt.options())
                    .run(HuntTarget.runSeedOf(seed));
        }
        return Arrays.stream(REACHED.stream().toArray());
    }
}
