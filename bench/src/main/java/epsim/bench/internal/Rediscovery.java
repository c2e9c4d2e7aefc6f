package epsim.bench.internal;

import epsim.explore.internal.hunt.Guidance;
import epsim.models.internal.catalogue.Providers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * How many of upstream's fixes a blind hunt finds by itself, each within a minute of one core. Some bugs are only data
 * races, so every hunt that has found nothing spends the end of its minute under {@code --races}.
 */
final class Rediscovery {
    private static final List<String> PROVIDERS = List.of("tcp", "efa", "efa-direct", "shm", "rxm", "ucp");
    private static final long MOST_RUNS = 10_000_000;
    private static final double PLAIN_SECONDS = 50;
    private static final double RACES_SECONDS = 10;

    /** {@code withRaces} is present if the plain hunt found nothing. */
    private record Row(String name, FixHunt.Result plain, Optional<FixHunt.Result> withRaces) {
        boolean found() {
            return withRaces.orElse(plain).found();
        }

        String describeRaces() {
            return withRaces.map(Hunts::describe).orElse("");
        }
    }

    private Rediscovery() {}

    static Table measure(Effort effort) {
        long mostRuns = effort == Effort.FULL ? MOST_RUNS : 16;
        ExecutorService cores = Executors.newWorkStealingPool();
        List<CompletableFuture<Row>> searches = oneForEachFix(Providers.load()).stream()
                .map(hunt -> CompletableFuture.supplyAsync(() -> search(hunt, mostRuns), cores))
                .toList();
        List<Row> rows = searches.stream().map(CompletableFuture::join).toList();
        cores.shutdown();
        Table table = new Table("Fix", "Found after", "Then with `--races`");
        rows.forEach(row -> table.add(row.name(), Hunts.describe(row.plain()), row.describeRaces()));
        long plain = rows.stream().filter(row -> row.plain().found()).count();
        long found = rows.stream().filter(Row::found).count();
        table.add(
                "All",
                plain + " of " + rows.size(),
                found + " in all; " + Table.target("80%", found * 5 >= rows.size() * 4L));
        return table;
    }

    private static Row search(FixHunt hunt, long mostRuns) {
        FixHunt.Result plain = hunt.search(Guidance.BLIND, mostRuns, PLAIN_SECONDS);
        Row row = new Row(
                hunt.name,
                plain,
                plain.found()
                        ? Optional.empty()
                        : Optional.of(hunt.withRaces().search(Guidance.BLIND, mostRuns, RACES_SECONDS)));
        System.err.println(hunt.name + ": " + Hunts.describe(plain) + "; " + row.describeRaces());
        return row;
    }

    /** A fix of shared code is hunted under a provider that has a bundled scenario of it, or else under the first. */
    static List<FixHunt> oneForEachFix(Providers providers) {
        Map<String, FixHunt> chosen = new LinkedHashMap<>();
        PROVIDERS.stream()
                .flatMap(provider -> FixHunt.allOf(provider, providers).stream())
                .forEach(hunt -> chosen.merge(
                        hunt.fix.id(), hunt, (first, later) -> first.isBundled || !later.isBundled ? first : later));
        return List.copyOf(chosen.values());
    }
}
