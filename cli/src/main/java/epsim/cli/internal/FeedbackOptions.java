package epsim.cli.internal;

import epsim.explore.internal.generate.Lineage;
import epsim.explore.internal.hunt.CorpusFile;
import epsim.explore.internal.hunt.Guidance;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Whether a hunt learns from its runs, and where it keeps what it has learnt. */
final class FeedbackOptions {
    @Option(names = "--feedback", description = "Keeps the applications that reach something new, and varies them.")
    private boolean learns;

    @Option(
            names = "--corpus",
            paramLabel = "DIR",
            description = "As --feedback. It starts from the applications in this folder, and leaves its own there.")
    private Optional<Path> folder = Optional.empty();

    Guidance guidance(String provider, Optional<Search.Shard> shard) {
        if (!learns && folder.isEmpty()) {
            return Guidance.BLIND;
        }
        if (shard.isPresent()) {
            throw new BadInputException(
                    "a hunt with feedback cannot be divided into shards, since each run depends on the earlier ones."
                            + " Leave --shard out, and give each machine its own --first-seed.");
        }
        if (folder.filter(path -> Files.exists(path) && !Files.isDirectory(path))
                .isPresent()) {
            throw new BadInputException("--corpus takes a folder, and " + folder.get() + " is a file.");
        }
        return new Guidance.Feedback(file(provider).map(CorpusFile::read).orElse(List.of()));
    }

    /** Writes the corpus if that was asked for. */
    Status save(Host host, String provider, Guidance guidance) {
        Optional<CorpusFile> file = file(provider);
        if (file.isEmpty() || !(guidance instanceof Guidance.Feedback feedback)) {
            return Status.AS_EXPECTED;
        }
        return Subcommand.guarded(host, "", () -> {
            List<Lineage> learnt = feedback.learnt();
            file.get().write(learnt);
            host.tell(file.get().path() + " now has " + Words.count(learnt.size(), "application") + ".");
            return Status.AS_EXPECTED;
        });
    }

    private Optional<CorpusFile> file(String provider) {
        return folder.map(path -> CorpusFile.in(path, provider));
    }
}
