package epsim.scenarios.internal.sweep;

import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.files.BadInputException;
import epsim.reports.internal.files.UserFiles;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Joins the shards of a sweep, one file at a time, into what the whole sweep would have counted. */
public final class Merger {
    private static final int MOST_NAMED = 10;

    private final Path firstFile;
    private final ShardFile first;
    private final Map<Integer, Path> files = new HashMap<>();
    private final List<Swept> sums = new ArrayList<>();

    private Merger(Path firstFile, ShardFile first) {
        this.firstFile = firstFile;
        this.first = first;
        files.put(first.shard().index(), firstFile);
        for (ShardFile.Part part : first.parts()) {
            Swept swept = part.swept();
            Budget whole =
                    new Budget(swept.budget().firstSeed(), swept.budget().seeds(), Optional.empty(), Optional.empty());
            sums.add(new Swept(whole, swept.tally(), swept.nextSeed(), swept.ending(), swept.elapsed()));
        }
    }

    /** The name of a shard's file when the user gives none. */
    public static String fileName(Search.Shard shard) {
        return "shard-" + shard.index() + "-of-" + shard.count() + ".json";
    }

    /**
     * Merges files, and the files with a {@link #fileName} in and under folders.
     *
     * @throws BadInputException naming the shard that is missing, repeated or from another sweep
     */
    public static List<ShardFile.Part> merge(List<Path> places, Providers providers, String epsimVersion) {
        List<Path> files =
                places.stream().flatMap(place -> filesAt(place).stream()).toList();
        Merger merger = new Merger(files.get(0), read(files.get(0), providers, epsimVersion));
        files.stream().skip(1).forEach(file -> merger.add(file, read(file, providers, epsimVersion)));
        return merger.whole();
    }

    private static List<Path> filesAt(Path place) {
        return Files.isDirectory(place)
                ? UserFiles.under(place, name -> name.matches("shard-\\d+-of-\\d+\\.json"), "shard-I-of-N.json")
                : List.of(place);
    }

    private static ShardFile read(Path file, Providers providers, String epsimVersion) {
        ShardFile shard = ShardFile.read(file, providers);
        if (!shard.epsimVersion().equals(epsimVersion)) {
            throw new BadInputException(file + " was swept by epsim " + shard.epsimVersion() + ", and this is "
                    + epsimVersion + ". A seed holds for one version: sweep and merge with the same one.");
        }
        return shard;
    }

    private void add(Path file, ShardFile shard) {
        difference(shard).ifPresent(difference -> {
            throw new BadInputException(
                    "shard " + shard.shard() + " (" + file + ") is not from the same sweep as shard " + first.shard()
                            + " (" + firstFile + "): " + difference + ". Run them all with the same arguments.");
        });
        Path twin = files.put(shard.shard().index(), file);
        if (twin != null) {
            throw new BadInputException(
                    "shard " + shard.shard() + " is repeated: " + twin + " and " + file + ". Leave one out.");
        }
        for (int index = 0; index < sums.size(); index++) {
            Swept sum = sums.get(index);
            Swept part = shard.parts().get(index).swept();
            sum.tally().add(part.tally());
            sums.set(
                    index,
                    new Swept(
                            sum.budget(),
                            sum.tally(),
                            Math.min(sum.nextSeed(), part.nextSeed()),
                            Collections.max(List.of(sum.ending(), part.ending())),
                            Collections.max(List.of(sum.elapsed(), part.elapsed()))));
        }
    }

    private Optional<String> difference(ShardFile shard) {
        if (shard.shard().count() != first.shard().count()) {
            return Optional.of("the number of shards differs");
        }
        if (!names(shard).equals(names(first))) {
            return Optional.of("it has the scenarios " + names(shard) + " against " + names(first));
        }
        return IntStream.range(0, sums.size())
                .mapToObj(index -> shard.parts()
                        .get(index)
                        .plan()
                        .firstDifference(first.parts().get(index).plan())
                        .map(field -> "\"" + field + "\" of " + names(first).get(index) + " differs"))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static List<String> names(ShardFile shard) {
        return shard.parts().stream().map(part -> part.recipe().name()).toList();
    }

    private List<ShardFile.Part> whole() {
        int count = first.shard().count();
        List<String> missing = IntStream.rangeClosed(1, count)
                .filter(index -> !files.containsKey(index))
                .mapToObj(index -> new Search.Shard(index, count).toString())
                .toList();
        if (!missing.isEmpty()) {
            throw new BadInputException((missing.size() == 1 ? "shard " : "shards ") + Words.some(missing, MOST_NAMED)
                    + (missing.size() == 1 ? " is" : " are") + " missing. Give merge the files of all " + count + ".");
        }
        return IntStream.range(0, sums.size())
                .mapToObj(index -> new ShardFile.Part(first.parts().get(index).recipe(), sums.get(index)))
                .toList();
    }
}
