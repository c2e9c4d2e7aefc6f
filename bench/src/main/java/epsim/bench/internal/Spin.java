package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import epsim.core.programs.Twin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Verifies the Promela twin of the close-versus-poll program with the installed SPIN and C compiler. */
final class Spin {
    private static final String MODEL = "close-versus-poll.pml";

    /** {@code seconds} covers generating the verifier, compiling it and the search. */
    record Result(boolean holds, double seconds, double searchSeconds) {}

    private Spin() {}

    static Result verify(Effort effort, Twin twin) throws Exception {
        Path folder = Files.createTempDirectory("epsim-spin");
        try {
            Files.writeString(folder.resolve(MODEL), Inputs.resource(MODEL));
            // The model is small, so optimising the verifier would cost SPIN more time than it saves.
            double build = effort.median(() -> Processes.seconds(folder, List.of("spin", "-D" + twin, "-a", MODEL))
                    + Processes.seconds(folder, List.of("gcc", "-O0", "-DSAFETY", "-o", "pan", "pan.c")));
            // Clearing the default hash table would take longer than the search.
            List<String> pan = List.of(folder.resolve("pan").toString(), "-w16");
            double search = effort.median(() -> Processes.seconds(folder, pan));
            return new Result(holds(Processes.run(folder, pan)), build + search, search);
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static boolean holds(String report) {
        if (report.contains("assertion violated")) {
            return false;
        }
        checkState(
                report.contains("errors: 0") && !report.contains("too small") && !report.contains("not completed"),
                "SPIN reached no verdict:\n%s",
                report);
        return true;
    }
}
