package epsim.bench.internal.faults;

import epsim.core.internal.Runner;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.BitSet;

/**
 * In a JVM whose models are {@linkplain SiteVisitor#marked marked}: prints the number of each site that generated
 * applications reach on a provider's latest release. The models also hold the code of older releases, where a fault
 * would change nothing.
 */
public final class ReachedSites {
    private static final int APPLICATIONS = 1_500;
    private static final int RUNS_OF_EACH = 2;
    private static final BitSet REACHED = new BitSet();

    private ReachedSites() {}

    public static void mark(int site) {
        REACHED.set(site);
    }

    public static void main(String[] arguments) {
        HuntTarget hunt = new HuntTarget(arguments[0], Overrides.NONE, Providers.load());
        for (long application = 0; application < APPLICATIONS; application++) {
            long first = 1 + application * HuntTarget.SEEDS_PER_APPLICATION;
            Runner runner = hunt.runnerOf(hunt.applicationOf(first).application());
            for (long seed = first; seed < first + RUNS_OF_EACH; seed++) {
                runner.run(HuntTarget.runSeedOf(seed));
            }
        }
        REACHED.stream().forEach(System.out::println);
    }
}
