package epsim.upstream.internal.ucx;

import epsim.formats.internal.files.UserFiles;
import epsim.upstream.internal.confirm.Confirmation;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.confirm.report.ConfirmText;
import epsim.upstream.internal.confirm.report.IssueFolder;
import epsim.upstream.internal.library.RealRun;
import java.nio.file.Path;

/** What an issue for UCX needs: a description, the program, and the log of each real failure. */
public final class UcxIssueFolder {
    private UcxIssueFolder() {}

    /** {@code releases} is the text that says which releases have the failure in the model. */
    public static void write(Path folder, Confirmation result, String releases) {
        StringBuilder runs = new StringBuilder();
        int number = 0;
        for (Sighting sighting : IssueFolder.sightings(result)) {
            String log = "log-" + ++number + ".txt";
            RealRun run = sighting.run();
            UserFiles.write(folder.resolve(log), run.log());
            runs.append("    " + String.join(" ", UcxProgram.command(run.plan(), run.watch(), result.library()))
                    + "    # " + sighting.failure().kind().keyword() + ", as in " + log + "\n");
        }
        UserFiles.write(folder.resolve(UcxExport.NAME + ".c"), result.source());
        UserFiles.write(folder.resolve("README.md"), """
            # UCP: %s

            The application's steps are near the top of `reproducer.c`, below the command that builds it. It uses tcp
            on loopback, and no network hardware. These runs failed on UCX %s:

            %s
            The first argument is a seed. UCX accepts connections on a thread of its own, so a seed may have to be run
            more than once.

            ## Stacks

            %s
            ## Releases

            This table comes from epsim's model. Only that one release was run.

            %s\
            """.formatted(
                        result.subject().heading(),
                        result.library().version(),
                        runs,
                        ConfirmText.of(result).indent(4),
                        releases.indent(4)));
    }
}
