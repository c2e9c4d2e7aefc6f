package epsim.cli.internal;

import epsim.core.Finding;
import epsim.explore.internal.known.Baseline;
import epsim.explore.internal.known.Tolerance;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.result.Subject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which failures are known, so that only a new one fails the command. */
final class GateOptions {
    enum Allowed {
        KNOWN
    }

    @Option(
            names = "--allow",
            paramLabel = "known",
            description =
                    "Tolerates every failure that a catalogued fix removes, and also searches with all those fixes on.")
    private Optional<Allowed> allowed = Optional.empty();

    @Option(names = "--baseline", paramLabel = "FILE", description = "Tolerates the findings that this file lists.")
    private Optional<Path> file = Optional.empty();

    @Option(
            names = "--update-baseline",
            description = "Adds the new findings to that file, and makes it if there is none.")
    private boolean updates;

    private @Nullable Baseline baseline;

    /** What the options tolerate in a search, which may be one shard of many. */
    Tolerance tolerance(Optional<Search.Shard> shard) {
        if (updates && shard.isPresent()) {
            throw new BadInputException(
                    "shards would overwrite each other's baseline. Give --baseline FILE --update-baseline to merge instead.");
        }
        return new Tolerance(allowed.isPresent(), baseline(), updates);
    }

    /** What shards were told to tolerate, unless these options name a baseline of their own. */
    Tolerance over(Tolerance ofShards) {
        if (allowed.isPresent() && !ofShards.knownBugs()) {
            throw new BadInputException(
                    "these shards did not search behind the known bugs. Run them again with --allow known.");
        }
        return new Tolerance(ofShards.knownBugs(), baseline().or(ofShards::baseline), updates);
    }

    /** For shards whose runs cannot be made again, so that only their own verdicts are left. */
    void requireNoBaseline() {
        if (file.isPresent()) {
            throw new BadInputException(
                    "another build of epsim or of the model swept these shards, so merge cannot hold them against a baseline. Merge them with that build, or leave --baseline out.");
        }
    }

    /** Writes the baseline if that was asked for. */
    Status update(
            Host host, List<ScenarioResult> results, BiFunction<Subject, Finding.Signature, Baseline.Entry> entryOf) {
        if (!updates) {
            return Status.AS_EXPECTED;
        }
        return Subcommand.guarded(host, "", () -> {
            Baseline before = baseline().orElseThrow();
            Baseline after = before.plus(results, entryOf);
            int added = after.entries().size() - before.entries().size();
            if (added > 0 || !Files.exists(file.orElseThrow())) {
                after.write(file.orElseThrow());
            }
            host.tell("added " + Words.count(added, "finding") + " to " + file.orElseThrow() + ", which now has "
                    + Words.number(after.entries().size()) + ".");
            return Status.AS_EXPECTED;
        });
    }

    /** These options, as they were given. */
    List<String> arguments() {
        List<String> words = new ArrayList<>();
        allowed.ifPresent(what -> words.addAll(List.of("--allow", Words.keyword(what))));
        file.ifPresent(name -> words.addAll(List.of("--baseline", name.toString())));
        if (updates) {
            words.add("--update-baseline");
        }
        return words;
    }

    private Optional<Baseline> baseline() {
        if (updates && file.isEmpty()) {
            throw new BadInputException("--update-baseline needs --baseline FILE.");
        }
        if (baseline == null && file.isPresent()) {
            if (!updates && Files.notExists(file.get())) {
                throw new BadInputException(
                        "there is no baseline " + file.get() + ". Add --update-baseline to make it.");
            }
            baseline = Files.notExists(file.get()) ? Baseline.EMPTY : Baseline.read(file.get());
        }
        return Optional.ofNullable(baseline);
    }
}
