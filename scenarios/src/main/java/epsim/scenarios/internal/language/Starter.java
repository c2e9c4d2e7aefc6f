package epsim.scenarios.internal.language;

import epsim.models.Provider;

/** The old name of {@link epsim.scenarios.internal.starter.Starter}. */
public final class Starter {
    private Starter() {}

    public static String text(Provider provider) {
        return epsim.scenarios.internal.starter.Starter.text(provider);
    }
}
