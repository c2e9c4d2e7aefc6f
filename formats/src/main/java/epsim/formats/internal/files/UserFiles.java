package epsim.formats.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Files that a user named. A reader never sees half of one, and a failure leaves the old file as it was. */
public final class UserFiles {
    private UserFiles() {}

    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Writer writer) throws IOException;
    }

    /** As {@link #write(Path, Content)}. */
    public static void write(Path file, String text) {
        write(file, writer -> writer.write(text));
    }

    /**
     * Writes UTF-8, and makes the folders that are missing.
     *
     * @throws BadInputException if the disk is full or the place cannot be written
     */
    public static void write(Path file, Content content) {
        try {
            if (Files.isRegularFile(file)) {
                replace(file.toRealPath(), content);
            } else if (Files.exists(file)) {
                // A pipe or a device such as /dev/stdout must be written to, never replaced.
                writeInPlace(file, content);
            } else {
                Path folder = requireNonNull(file.toAbsolutePath().getParent());
                if (!Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                replace(file, content);
            }
        } catch (IOException e) {
            throw new BadInputException("cannot write " + file + ": " + reason(e) + ". Name another place.", e);
        }
    }

    /** The path that a user typed. */
    public static Path path(String name) {
        if (name.isEmpty()) {
            throw new BadInputException("the name of a file is empty.");
        }
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new BadInputException(
                    "'" + name + "' cannot be a file name here: " + e.getReason() + ". Check the locale.", e);
        }
    }

    /**
     * The files in and under a folder whose names are wanted, in order of their paths. Hidden ones, such as a workflow
     * under {@code .github} or an editor's lock file, are passed over.
     *
     * @param description of the names, for the error if there is none
     */
    public static List<Path> under(Path folder, Predicate<String> wanted, String description) {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            files = all.filter(file -> Files.isRegularFile(file)
                            && wanted.test(file.getFileName().toString()))
                    .filter(file -> Streams.stream(folder.relativize(file))
                            .noneMatch(part -> part.toString().startsWith(".")))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw unreadable(folder, e);
        } catch (UncheckedIOException e) {
            throw unreadable(folder, requireNonNull(e.getCause()));
        }
        if (files.isEmpty()) {
            throw new BadInputException("the folder " + folder + " has no " + description + " file.");
        }
        return files;
    }

    /** The error for a file or folder that cannot be read. */
    public static BadInputException unreadable(Path place, IOException failure) {
        return new BadInputException("cannot read " + place + ": " + reason(failure) + ".", failure);
    }

    /** Why a file could not be read or written, without the name of a Java class. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is not a folder";
        }
        String reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return reason == null ? "input/output error" : reason;
    }

    private static void replace(Path file, Content content) throws IOException {
        Path partial = file.resolveSibling(".epsim-" + UUID.randomUUID() + ".tmp");
        try {
            writeInPlace(partial, content);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static void writeInPlace(Path file, Content content) throws IOException {
        try (Writer writer = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
            content.writeTo(writer);
        }
    }
}
