package epsim.cli.internal;

import com.google.common.base.Throwables;
import epsim.core.ModelException;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.files.BadInputException;
import epsim.models.internal.catalogue.CatalogueException;
import epsim.reports.internal.result.Status;
import epsim.scenarios.internal.language.ScenarioException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What all commands share: the host, and how an exception becomes a message and an exit status. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
    private static final int MOST_TRACE_LINES = 40;

    @ParentCommand
    private Epsim parent;

    @Spec
    private CommandSpec spec;

    /** Does the work. It throws {@link BadInputException} for what the user must mend. */
    abstract Status execute(Host host);

    /** Those of its shared options that would mean nothing here. It neither lists nor accepts them. */
    List<String> optionsLeftOut() {
        return List.of();
    }

    /** What the process exits with. */
    int exitStatus(Status status) {
        return status.exitStatus();
    }

    @Override
    public final Integer call() {
        return exitStatus(guarded(parent.host, "", () -> {
            ReportPlaces.check(spec.commandLine().getParseResult());
            return execute(parent.host);
        }));
    }

    /** Reports whatever {@code work} throws. A fault's message starts with {@code context}. */
    static Status guarded(Host host, String context, Supplier<Status> work) {
        try {
            return work.get();
        } catch (BadInputException | ScenarioException | CatalogueException e) {
            host.tell(String.valueOf(e.getMessage()));
            return Status.BAD_INPUT;
        } catch (ModelException | SimulationFault e) {
            host.tell(context + e.getMessage() + "\nThis is a fault in the model or in epsim, and no finding."
                    + (e.getCause() == null ? "" : "\n" + trace(Throwables.getRootCause(e))));
            return Status.FAULT;
        } catch (OutOfMemoryError e) {
            host.tell(context + "the JVM ran out of memory. Use fewer --jobs or a lower --step-limit, or give it more"
                    + " with EPSIM_JAVA_OPTS=-Xmx8g.");
            return Status.FAULT;
        } catch (RuntimeException | Error e) {
            host.tell(context + "internal error. Please report it, with the command and this trace:\n" + trace(e));
            return Status.FAULT;
        }
    }

    private static String trace(Throwable thrown) {
        return Throwables.getStackTraceAsString(thrown)
                .replace("\t", "    ")
                .lines()
                .limit(MOST_TRACE_LINES)
                .collect(Collectors.joining("\n"));
    }

    /** Preparing a scenario starts its model once, to ask what it offers, and so needs the watchdog too. */
    static <T> T whileModelStarts(Workers workers, Supplier<T> preparation) {
        return workers.watch("while it started", preparation);
    }
}
