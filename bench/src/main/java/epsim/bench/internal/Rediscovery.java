package epsim.bench.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import epsim.explore.internal.hunt.Guidance;
import epsim.models.internal.catalogue.Providers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How many of upstream's fixes a blind hunt finds by itself, each within a minute of one core. */
final class Rediscovery {
    private static final List<String> PROVIDERS = List.of("tcp", "efa", "efa-direct", "shm", "rxm", "ucp");
    private static final long MOST_RUNS = 10_000_000;

    private Rediscovery() {}

    /** A fix of shared code is hunted under one provider after another, until one finds it. */
    static Table measure(Effort effort) {
        Providers providers = Providers.load();
        Map<String, List<FixHunt>> byFix = PROVIDERS.stream()
                .flatMap(provider -> FixHunt.allOf(provider, providers).stream())
                .collect(groupingBy(hunt -> hunt.fix.id(), LinkedHashMap::new, toList()));
        List<Row> rows = List.copyOf(byFix.values()).parallelStream()
                .map(hunts -> first(hunts, effort))
                .toList();
        Table table = new Table("Fix", "Found after");
        rows.forEach(row -> table.add(row.name(), Hunts.describe(row.result())));
        long found = rows.stream().filter(row -> row.result().found()).count();
        table.add("All", found + " of " + rows.size() + "; " + Table.target("80%", found * 5 >= rows.size() * 4L));
        return table;
    }

    private record Row(String name, FixHunt.Result result) {}

    /** The providers share the minute. */
    private static Row first(List<FixHunt> hunts, Effort effort) {
        Row row = null;
        for (FixHunt hunt : hunts) {
            if (row == null || !row.result().found()) {
                row = new Row(
                        hunt.name,
                        hunt.search(Guidance.BLIND, effort == Effort.FULL ? MOST_RUNS : 16, 60.0 / hunts.size()));
                System.err.println(row.name() + ": " + Hunts.describe(row.result()));
            }
        }
        return requireNonNull(row);
    }
}
