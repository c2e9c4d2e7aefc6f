package epsim.cli.internal;

import epsim.reports.internal.result.Status;
import java.util.ArrayList;
import java.util.List;

/** The faults of a model that a command works on past, and reports once its results are out. */
final class Faults {
    private final List<RuntimeException> met = new ArrayList<>();

    void add(RuntimeException fault) {
        met.add(fault);
    }

    /** Reports the first, since the others are mostly the same again. */
    Status report(Host host, String context) {
        return met.isEmpty()
                ? Status.AS_EXPECTED
                : Subcommand.guarded(host, context, () -> {
                    throw met.get(0);
                });
    }
}
