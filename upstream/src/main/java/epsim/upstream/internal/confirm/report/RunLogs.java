package epsim.upstream.internal.confirm.report;

import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.text.Words;
import epsim.upstream.internal.library.RealRun;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes each run's plan and output into a folder, if there is one. */
public final class RunLogs implements Consumer<RealRun> {
    private final Optional<Path> folder;
    private int runs;

    public RunLogs(Optional<Path> folder) {
        this.folder = folder;
    }

    @Override
    public void accept(RealRun run) {
        String name = String.format(Locale.ROOT, "%03d-%s", ++runs, Words.keyword(run.watch()));
        folder.ifPresent(place -> {
            UserFiles.write(place.resolve(name + ".plan"), run.plan());
            UserFiles.write(place.resolve(name + ".log"), run.log());
        });
    }
}
