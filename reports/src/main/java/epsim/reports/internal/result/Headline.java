package epsim.reports.internal.result;

import epsim.core.Finding;

/** The short name of a failure. */
public final class Headline {
    private Headline() {}

    /** "use-after-free in dlist_remove". */
    public static String of(Finding.Signature signature) {
        return signature.kind().keyword()
                + (signature.stack().isEmpty()
                        ? ""
                        : " in " + signature.stack().get(0).function());
    }
}
