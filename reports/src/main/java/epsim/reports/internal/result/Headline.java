package epsim.reports.internal.result;

import epsim.core.Finding;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The short name of a failure. */
public final class Headline {
    private Headline() {}

    /** "use-after-free in dlist_remove", or "misuse in application (rule C0, at 'close: ep')". */
    public static String of(Finding.Signature signature) {
        return brief(signature) + particulars(signature);
    }

    /** The kind and the innermost function. */
    public static String brief(Finding.Signature signature) {
        return signature.kind().keyword()
                + (signature.stack().isEmpty()
                        ? ""
                        : " in " + signature.stack().get(0).function());
    }

    /** Its detail and its step in brackets after a space, or nothing if it has neither. */
    public static String particulars(Finding.Signature signature) {
        String both = Stream.of(signature.detail(), signature.step().isEmpty() ? "" : "at '" + signature.step() + "'")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return both.isEmpty() ? "" : " (" + both + ")";
    }
}
