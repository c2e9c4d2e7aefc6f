package epsim.models.internal.extrae;

import epsim.models.internal.catalogue.Switches;

/** The switches of {@code extrae.yaml}, which describes each. */
public enum ExtraeFix {
    LOOKUP_INSIDE_INSTRUMENTATION,
    THREAD_LOCAL_GUARDS,
    BALANCED_GUARDS,
    INITIAL_EXEC_GUARDS;

    public static final Switches<ExtraeFix> SWITCHES = new Switches<>(ExtraeFix.class);
}
