package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import epsim.core.programs.CloseVersusPoll;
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

    static Result verify(Effort effort, CloseVersusPoll.Size size, Twin twin) throws Exception {
        Path folder = Files.createTempDirectory("epsim-spin");
        try {
            Files.writeString(folder.resolve(MODEL), Inputs.resource(MODEL));
            List<String> generate = List.of(
                    "spin",
                    "-D" + twin,
                    "-DPOLLERS=" + size.pollers(),
                    "-DPOLLS=" + size.polls(),
                    "-DENDPOINTS=" + size.endpoints(),
                    "-a",
                    MODEL);
            // For the small problem, optimising the verifier and clearing a large hash table would cost more than they
            // save.
            boolean isSmall = size.equals(CloseVersusPoll.Size.SMALL);
            double build = effort.median(() -> Processes.seconds(folder, generate)
                    + Processes.seconds(
                            folder, List.of("gcc", isSmall ? "-O0" : "-O2", "-DSAFETY", "-o", "pan", "pan.c")));
            List<String> pan = List.of(folder.resolve("pan").toString(), isSmall ? "-w16" : "-w22");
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
