package epsim.cli.internal;

import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.models.internal.catalogue.UpstreamFixes;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.result.Status;
import epsim.triage.internal.logs.CrashLog;
import epsim.triage.internal.match.BugIndex;
import epsim.triage.internal.match.Triage;
import epsim.triage.internal.match.TriageJson;
import epsim.triage.internal.match.TriageText;
import epsim.upstream.internal.drift.FixHistory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "triage", description = "Matches a crash log to known bugs, or ranks the upstream fixes nearest to it.")
final class TriageCommand extends Subcommand {
    @Parameters(paramLabel = "LOG", description = "Any text with stacks in it; - is standard input.")
    private String log = "";

    @Option(
            names = "--provider-version",
            paramLabel = "V",
            description = "The release that crashed, in place of any that the log names. Its fixes are left out.")
    private Optional<String> version = Optional.empty();

    @Option(
            names = "--source",
            paramLabel = "DIR",
            description = "Takes leads from the whole history of this git clone of upstream.")
    private Optional<Path> clone = Optional.empty();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    Status execute(Host host) {
        boolean piped = log.equals("-");
        Path source = UserFiles.path(piped ? "standard input" : log);
        Optional<Version> release = version.map(TriageCommand::release);
        CrashLog read;
        try (InputStream bytes = piped ? host.in() : Files.newInputStream(source)) {
            read = CrashLog.read(bytes);
        } catch (IOException e) {
            throw UserFiles.unreadable(source, e);
        }
        Triage triage = Triage.of(
                read, BugIndex.bundled(), clone.map(FixHistory::withBundled).orElseGet(UpstreamFixes::all), release);
        Status written = json.report(
                host,
                TriageText.render(source.toString(), triage, host.launcher()),
                TriageJson.render(triage, host.launcher()));
        return written.and(triage.hasEvidence() ? Status.AS_EXPECTED : Status.BAD_INPUT);
    }

    private static Version release(String text) {
        return Version.parse(text.strip())
                .orElseThrow(() -> new BadInputException(
                        "triage takes the number of a release for --provider-version, such" + " as 1.18.0, and not '"
                                + text + "'. For a later commit, give the last release before it."));
    }
}
