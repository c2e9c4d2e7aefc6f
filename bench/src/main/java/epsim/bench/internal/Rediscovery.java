package epsim.bench.internal;

import epsim.explore.internal.hunt.Guidance;
import epsim.models.internal.catalogue.Providers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How many of upstream's fixes a blind hunt finds by itself, each within a minute of one core. */
final class Rediscovery {
    private static final List<String> PROVIDERS = List.of("tcp", "efa", "efa-direct", "shm", "rxm", "ucp");
    private static final long MOST_RUNS = 10_000_000;
    private static final double SECONDS = 60;

    private Rediscovery() {}

    static Table measure(Effort effort) {
        List<FixHunt> hunts = oneForEachFix(Providers.load());
        Table table = new Table("Fix", "Found after");
        int found = 0;
        for (FixHunt hunt : hunts) {
            FixHunt.Result result = hunt.search(Guidance.BLIND, effort == Effort.FULL ? MOST_RUNS : 16, SECONDS);
            found += result.found() ? 1 : 0;
            table.add(hunt.name, Hunts.describe(result));
            System.err.println(hunt.name + ": " + Hunts.describe(result));
        }
        table.add("All", found + " of " + hunts.size() + "; " + Table.target("80%", found * 5 >= hunts.size() * 4));
        return table;
    }

    /** A fix of shared code is hunted under a provider that has a bundled scenario of it, or else under the first. */
    static List<FixHunt> oneForEachFix(Providers providers) {
        Map<String, FixHunt> chosen = new LinkedHashMap<>();
        PROVIDERS.stream()
                .flatMap(provider -> FixHunt.allOf(provider, providers).stream())
                .forEach(hunt -> chosen.merge(
                        hunt.fix.id(),
                        hunt,
                        (first, later) -> first.isBundled() || !later.isBundled() ? first : later));
        return List.copyOf(chosen.values());
    }
}
