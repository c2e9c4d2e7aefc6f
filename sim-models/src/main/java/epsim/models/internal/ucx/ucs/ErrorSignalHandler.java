package epsim.models.internal.ucx.ucs;

import com.google.common.collect.ImmutableList;
import epsim.core.Channel;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.internal.os.Mappings;
import epsim.models.internal.os.Signal;
import epsim.models.internal.os.SignalAction;
import epsim.models.internal.os.Signals;
import java.util.OptionalLong;
import java.util.Set;

/** The handler that libucs installs for error signals. It reports the signal, and then lets it kill the process. */
@Upstream(file = ErrorSignalHandler.FILE)
public final class ErrorSignalHandler {
    static final String FILE = "src/ucs/debug/debug.c";
    static final ImmutableList<Signal> ERROR_SIGNALS =
            ImmutableList.of(Signal.SIGILL, Signal.SIGSEGV, Signal.SIGBUS, Signal.SIGFPE);

    /** {@code UCX_HANDLE_ERRORS}. */
    public enum Mode {
        NONE,
        BT,
        BT_FREEZE,
        FREEZE,
        DEBUG
    }

    private final Sim sim;
    private final Signals signals;
    private final Backtraces backtraces;
    private final Mode mode;
    private final Set<UcsFix> fixes;
    private final Runnable debugger;
    private final Channel<Original> originals;
    private final Channel<String> printed;

    /**
     * Makes a handler that is not yet installed.
     *
     * @param debugger what the user does once a debugger is attached to the stopped process
     */
    public ErrorSignalHandler(
            Sim sim, Signals signals, Mappings mappings, Mode mode, Set<UcsFix> fixes, Runnable debugger) {
        this.sim = sim;
        this.signals = signals;
        this.mode = mode;
        this.fixes = fixes;
        this.debugger = debugger;
        backtraces = new Backtraces(sim.heap(), mappings);
        originals = sim.channel();
        printed = sim.channel();
    }

    /** Runs when the library is loaded. Loading it again does nothing. */
    @Upstream("ucs_debug_init")
    public void debugInit() {
        if (mode == Mode.NONE || !originals.isEmpty()) {
            return;
        }
        SignalAction.Handler handler = this::errorSignalHandler;
        for (Signal signal : ERROR_SIGNALS) {
            originals.add(new Original(signal, signals.setAction(signal, handler)));
        }
    }

    /** The parts of its report that the handler has written to standard error. */
    String printed() {
        return printed.isEmpty() ? "nothing" : String.join(", ", printed.snapshot());
    }

    @Upstream("ucs_error_signal_handler")
    private void errorSignalHandler(Signal signal, OptionalLong faultAddress) {
        debugCleanup();
        handleErrorSignal(signal, faultAddress);
        signals.raise(signal);
    }

    @Upstream("ucs_debug_cleanup")
    private void debugCleanup() {
        for (Original original = originals.poll(); original != null; original = originals.poll()) {
            signals.setAction(original.signal(), original.action());
        }
    }

    @Upstream("ucs_debug_handle_error_signal")
    private void handleErrorSignal(Signal signal, OptionalLong faultAddress) {
        sim.note(() -> "stderr: Caught signal " + signal.number() + " (" + cause(signal, faultAddress) + ")");
        printed.add("the signal");
        handleError();
    }

    private static String cause(Signal signal, OptionalLong faultAddress) {
        if (faultAddress.isEmpty()) {
            return "tkill(2) or tgkill(2)";
        }
        return signal == Signal.SIGSEGV
                ? "address not mapped to object at address 0x" + Long.toHexString(faultAddress.getAsLong())
                : signal.name();
    }

    @Upstream("ucs_handle_error")
    private void handleError() {
        if (mode == Mode.DEBUG) {
            debuggerAttach();
        }
        if (mode == Mode.BT || mode == Mode.BT_FREEZE) {
            showInnermostSourceFile();
            printBacktrace(2);
        }
        if (mode == Mode.FREEZE || mode == Mode.BT_FREEZE) {
            errorFreeze();
        }
    }

    @Upstream("ucs_debug_show_innermost_source_file")
    private void showInnermostSourceFile() {
        long backtrace = backtraces.create(0);
        if (backtrace == 0) {
            return;
        }
        if (backtraces.next(backtrace)) {
            sim.note(() -> "stderr: the source lines around the fault");
            printed.add("the source");
        }
        backtraces.destroy(backtrace);
    }

    @Upstream("ucs_debug_print_backtrace")
    private void printBacktrace(int strip) {
        long backtrace = backtraces.create(strip);
        if (fixes.contains(UcsFix.BACKTRACE_STATUS) && backtrace == 0) {
            return;
        }
        sim.note(() -> "stderr: ==== backtrace ====");
        while (backtraces.next(backtrace)) {
            sim.note(() -> "stderr: a frame");
        }
        printed.add("the backtrace");
        backtraces.destroy(backtrace);
    }

    @Upstream("ucs_error_freeze")
    private void errorFreeze() {
        sim.note(() -> "stderr: Process frozen, press Enter to attach a debugger...");
        debuggerAttach();
    }

    @Upstream("ucs_debugger_attach")
    private void debuggerAttach() {
        debugger.run();
    }

    private record Original(Signal signal, SignalAction action) {}
}
