package epsim.explore.internal.shards;

import com.google.common.collect.Streams;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import epsim.formats.internal.text.Words;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.json.ReportedScenario;
import epsim.reports.internal.result.Search;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private List<MergedSweep> sums;

    /** A shard's file, and its sweeps in the form in which they add up. */
    private record Read(Path file, ShardFile shard, List<MergedSweep> sweeps) {}

    private Merger(Read read) {
        firstFile = read.file();
        first = read.shard();
        files.put(first.shard().index(), firstFile);
        sums = read.sweeps();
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
    public static List<MergedSweep> merge(List<Path> places, Providers providers) {
        List<Path> files =
                places.stream().flatMap(place -> filesAt(place).stream()).toList();
        Merger merger = new Merger(read(files.get(0), providers));
        files.stream().skip(1).forEach(file -> merger.add(read(file, providers)));
        return merger.whole();
    }

    /** Whether a file of this name in a folder is taken for a shard. */
    public static boolean isShardName(String name) {
        return name.matches("shard-\\d+-of-\\d+\\.json");
    }

    private static List<Path> filesAt(Path place) {
        return Files.isDirectory(place)
                ? UserFiles.under(place, Merger::isShardName, "shard-I-of-N.json")
                : List.of(place);
    }

    private static Read read(Path file, Providers providers) {
        JsonValue report = JsonFile.read(file);
        ShardFile shard = ShardFile.read(report, file, providers);
        List<MergedSweep> sweeps = Streams.zip(
                        shard.parts().stream(),
                        report.get("scenarios").items().stream().map(ReportedScenario::read),
                        (part, reported) -> MergedSweep.of(shard.epsimVersion(), part, reported))
                .toList();
        return new Read(file, shard, sweeps);
    }

    private void add(Read read) {
        Path file = read.file();
        ShardFile shard = read.shard();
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
        sums = Streams.zip(sums.stream(), read.sweeps().stream(), MergedSweep::plus)
                .toList();
    }

    private Optional<String> difference(ShardFile shard) {
        if (shard.shard().count() != first.shard().count()) {
            return Optional.of("the number of shards differs");
        }
        if (!shard.epsimVersion().equals(first.epsimVersion())) {
            return Optional.of("it was swept by epsim " + shard.epsimVersion() + " against " + first.epsimVersion());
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

    private List<MergedSweep> whole() {
        int count = first.shard().count();
        List<String> missing = IntStream.rangeClosed(1, count)
                .filter(index -> !files.containsKey(index))
                .mapToObj(index -> new Search.Shard(index, count).toString())
                .toList();
        if (!missing.isEmpty()) {
            throw new BadInputException((missing.size() == 1 ? "shard " : "shards ") + Words.some(missing, MOST_NAMED)
                    + (missing.size() == 1 ? " is" : " are") + " missing. Give merge the files of all " + count + ".");
        }
        return sums;
    }
}
