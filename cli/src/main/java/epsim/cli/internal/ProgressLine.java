package epsim.cli.internal;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import epsim.explore.internal.shards.ShardFile;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.workers.Progress;
import epsim.formats.internal.text.Printable;
import epsim.formats.internal.text.Words;
import java.io.Console;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One line on a terminal that is written over and over, and wiped at the end. Elsewhere it stays silent. */
final class ProgressLine implements Progress {
    private static final String WIPE = "\r\033[K";

    /** A line that wraps cannot be written over. */
    private static final int LONGEST_LABEL = 44;

    private final PrintWriter err;
    private final Supplier<Boolean> onTerminal;
    private boolean shown;

    /** Asking for the console takes time, so it is not done before there is something to show. */
    ProgressLine(PrintWriter err, BooleanSupplier onTerminal) {
        this.err = err;
        this.onTerminal = Suppliers.memoize(onTerminal::getAsBoolean);
    }

    /** JDK 22 to 24 have a console even in a pipe, and {@code isTerminal} to tell; older ones lack the method. */
    static boolean hasTerminal() {
        Optional<Console> console = Optional.ofNullable(System.console());
        try {
            return console.isPresent()
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console.get());
        } catch (ReflectiveOperationException olderJdk) {
            return true;
        }
    }

    @Override
    public void update(String what, long done, long total) {
        if (onTerminal.get()) {
            boolean endless = total > Budget.LIMIT / ShardFile.MOST_SHARDS / 2;
            err.print(WIPE + Ascii.truncate(Printable.of(what), LONGEST_LABEL, "...") + ": " + Words.number(done)
                    + (endless ? "" : " of " + Words.number(total)));
            err.flush();
            shown = true;
        }
    }

    @Override
    public void clear() {
        if (shown) {
            err.print(WIPE);
            err.flush();
            shown = false;
        }
    }
}
