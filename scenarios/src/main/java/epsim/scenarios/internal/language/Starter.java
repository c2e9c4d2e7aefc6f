package epsim.scenarios.internal.language;

import epsim.models.Provider;

/** The commented file that {@code epsim new} writes. */
@SuppressWarnings("DoNotCallSuggester")
public final class Starter {
    private Starter() {}

    public static String text(Provider provider) {
        throw new UnsupportedOperationException();
    }
}
