package epsim.upstream.internal.drift;

import static java.nio.charset.StandardCharsets.UTF_8;

import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An upstream git repository, read through the {@code git} command. */
record Checkout(Path folder) {
    private static final String COMMIT_MARK = "commit\t";
    private static final String FILE_MARK = "diff --git a/";

    /** One file before and after one commit. A side on which the file does not exist is empty. */
    record Edit(Drift.Commit commit, String file, List<String> before, List<String> after) {}

    /** The commit's short hash, if the repository has it. */
    Optional<String> resolve(String revision) {
        return lines("rev-parse", "--revs-only", "--end-of-options", revision + "^{commit}").stream()
                .filter(line -> line.matches("[0-9a-f]{40,}"))
                .findFirst()
                .map(hash -> hash.substring(0, 12));
    }

    /** Those of these files that the commit has, with their lines. */
    Map<String, List<String>> files(String commit, Collection<String> paths) {
        Map<String, List<String>> files = new TreeMap<>();
        List<String> list = new ArrayList<>(List.of("ls-tree", "--full-tree", "--name-only", commit, "--"));
        list.addAll(paths);
        lines(list.toArray(String[]::new))
                .forEach(path -> files.put(path, lines("cat-file", "blob", commit + ":" + path)));
        return files;
    }

    /** Every edit of these files after {@code from} and up to {@code to}, oldest first. */
    void forEachEdit(String from, String to, Collection<String> paths, Consumer<Edit> action) {
        // With endless context a patch holds both whole versions of the file, so one process gives everything.
        List<String> log = new ArrayList<>(List.of(
                "log",
                "--reverse",
                "--no-merges",
                "--full-history",
                "--no-renames",
                "--no-color",
                "--no-ext-diff",
                "--no-textconv",
                "--no-show-signature",
                "--no-relative",
                "--src-prefix=a/",
                "--dst-prefix=b/",
                "--patch",
                "--unified=1000000",
                "--date=short",
                "--format=" + COMMIT_MARK + "%h\t%cd\t%s",
                from + ".." + to,
                "--"));
        paths.forEach(path -> log.add(":(top,literal)" + path));
        Patches patches = new Patches(action);
        run(log, patches::read);
        patches.endFile();
    }

    List<String> lines(String... arguments) {
        List<String> lines = new ArrayList<>();
        run(List.of(arguments), lines::add);
        return lines;
    }

    void run(List<String> arguments, Consumer<String> eachLine) {
        List<String> command = new ArrayList<>(List.of("git", "-C", folder.toString()));
        command.addAll(arguments);
        try {
            Process git = new ProcessBuilder(command).start();
            CompletableFuture<String> errors = CompletableFuture.supplyAsync(() -> text(git.getErrorStream()));
            try (BufferedReader output = new BufferedReader(new InputStreamReader(git.getInputStream(), UTF_8))) {
                output.lines().forEach(eachLine);
            }
            if (git.onExit().join().exitValue() != 0) {
                throw new BadInputException("git cannot read " + folder + ": "
                        + errors.join().strip() + "\n--source must be a clone of the upstream repository.");
            }
        } catch (IOException e) {
            throw new BadInputException("--source needs git, which cannot be run: " + UserFiles.reason(e) + ".", e);
        }
    }

    private static String text(InputStream stream) {
        try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Patches {
        private final Consumer<Edit> action;
        private Drift.Commit commit = new Drift.Commit("", "", "");
        private @Nullable Edit edit;
        private boolean inHunk;

        Patches(Consumer<Edit> action) {
            this.action = action;
        }

        void read(String line) {
            if (line.startsWith(COMMIT_MARK)) {
                endFile();
                String[] fields = line.split("\t", 4);
                commit = new Drift.Commit(fields[1], fields[2], fields[3]);
            } else if (line.startsWith(FILE_MARK)) {
                endFile();
                edit = new Edit(
                        commit,
                        line.substring(FILE_MARK.length(), line.lastIndexOf(" b/")),
                        new ArrayList<>(),
                        new ArrayList<>());
            } else if (line.startsWith("@@")) {
                inHunk = true;
            } else if (inHunk && edit != null) {
                if (line.startsWith(" ") || line.startsWith("-")) {
                    edit.before().add(line.substring(1));
                }
                if (line.startsWith(" ") || line.startsWith("+")) {
                    edit.after().add(line.substring(1));
                }
            }
        }

        void endFile() {
            if (edit != null) {
                action.accept(edit);
            }
            edit = null;
            inHunk = false;
        }
    }
}
