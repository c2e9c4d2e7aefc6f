package epsim.upstream.internal.record;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.text.Words;
import epsim.upstream.internal.record.script.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Where the scenarios of one recording go. */
public final class OutputFiles {
    private final Path file;

    /** Throws {@link BadInputException} if it cannot be written, so that no program is run in vain. */
    public OutputFiles(String name) {
        if (name.equals("-")) {
            throw new BadInputException("standard output is the program's. Name a file with --output.");
        }
        file = UserFiles.path(name);
        Path place = file.toAbsolutePath();
        while (!Files.exists(place)) {
            place = requireNonNull(place.getParent());
        }
        boolean isNew = !Files.exists(file);
        if (name.endsWith("/") || Files.isDirectory(file)) {
            throw unwritable("it is a folder");
        } else if (isNew && !Files.isDirectory(place)) {
            throw unwritable(place + " is not a folder");
        } else if (!Files.isWritable(place)) {
            throw unwritable("permission denied");
        } else if (isNew || Files.isRegularFile(file)) {
            tryWriting(isNew ? place : requireNonNull(place.getParent()));
        }
    }

    /** Permissions do not tell of a folder such as /proc. */
    private void tryWriting(Path folder) {
        try {
            Files.delete(Files.createTempFile(folder, ".epsim-", ".tmp"));
        } catch (IOException e) {
            throw unwritable(UserFiles.reason(e));
        }
    }

    /**
     * Writes each, and returns a sentence for each thing that the user should know. A rank's file has its number, as in
     * {@code app.0.yaml}. Further processes get {@code app-2.yaml} and so on.
     */
    public List<String> write(List<Recorder.Recorded> scenarios) {
        List<String> told = new ArrayList<>();
        Multiset<OptionalInt> seen = HashMultiset.create();
        for (Recorder.Recorded scenario : scenarios) {
            OptionalInt rank = scenario.rank();
            int number = seen.add(rank, 1) + 1;
            Path path = withMark((rank.isPresent() ? "." + rank.getAsInt() : "") + (number > 1 ? "-" + number : ""));
            Transcript transcript = scenario.transcript();
            String kept = keepOld(path)
                    .map(old -> " The file that was there is now " + old + ".")
                    .orElse("");
            UserFiles.write(path, transcript.text());
            told.add("wrote " + path + ", " + Words.count(transcript.lines(), "line") + "." + kept);
            transcript.notes().forEach(note -> told.add(path + ": " + note));
        }
        return told;
    }

    private Path withMark(String mark) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            return file;
        }
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        return file.resolveSibling(name.substring(0, dot) + mark + name.substring(dot));
    }

    /** A recording is there to be edited, so none is lost by the next. */
    private static Optional<Path> keepOld(Path path) {
        try {
            if (!Files.isRegularFile(path) || Files.size(path) == 0) {
                return Optional.empty();
            }
            for (int number = 1; ; number++) {
                Path old = path.resolveSibling(path.getFileName() + ".~" + number + "~");
                if (!Files.exists(old)) {
                    return Optional.of(Files.copy(path, old));
                }
            }
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot keep a copy of " + path + ": " + UserFiles.reason(e) + ". Name another place.", e);
        }
    }

    private BadInputException unwritable(String reason) {
        return new BadInputException("cannot write " + file + ": " + reason + ". Name another place.");
    }
}
