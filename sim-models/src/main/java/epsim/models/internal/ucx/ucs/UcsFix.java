package epsim.models.internal.ucx.ucs;

import epsim.models.internal.catalogue.Switches;

/** The switches of {@code ucs.yaml}, which describes each. */
public enum UcsFix {
    BACKTRACE_STATUS;

    public static final Switches<UcsFix> SWITCHES = new Switches<>(UcsFix.class);
}
