package epsim.models.internal.ucx.uct;

import epsim.models.internal.catalogue.Switches;

/** The switches of {@code uct.yaml}, which describes each. */
public enum UctFix {
    WAIT_FOR_APPEND;

    public static final Switches<UctFix> SWITCHES = new Switches<>(UctFix.class);
}
