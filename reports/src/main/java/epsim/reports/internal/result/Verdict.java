package epsim.reports.internal.result;

import java.util.Locale;

/** What the runs of a scenario showed. */
public enum Verdict {
    CLEAN,
    PROVED,
    FAILED,
    INCONCLUSIVE;

    /** The spelling in reports. */
    public String keyword() {
        return name().toLowerCase(Locale.ROOT);
    }
}
