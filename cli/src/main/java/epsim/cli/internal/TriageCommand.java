package epsim.cli.internal;

import epsim.formats.internal.files.UserFiles;
import epsim.reports.internal.result.Status;
import epsim.triage.internal.logs.CrashLog;
import epsim.triage.internal.match.BugIndex;
import epsim.triage.internal.match.Triage;
import epsim.triage.internal.match.TriageJson;
import epsim.triage.internal.match.TriageText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "triage", description = "Matches a crash log to known bugs.")
final class TriageCommand extends Subcommand {
    @Parameters(paramLabel = "LOG", description = "Any text with stacks in it; - is standard input.")
    private String log = "";

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    Status execute(Host host) {
        boolean piped = log.equals("-");
        Path source = UserFiles.path(piped ? "standard input" : log);
        Triage triage;
        try (InputStream bytes = piped ? host.in() : Files.newInputStream(source)) {
            triage = Triage.of(CrashLog.read(bytes), BugIndex.bundled());
        } catch (IOException e) {
            throw UserFiles.unreadable(source, e);
        }
        Status written = json.report(
                host,
                TriageText.render(source.toString(), triage, host.launcher()),
                TriageJson.render(triage, host.launcher()));
        return written.and(triage.log().incidents().isEmpty() ? Status.BAD_INPUT : Status.AS_EXPECTED);
    }
}
