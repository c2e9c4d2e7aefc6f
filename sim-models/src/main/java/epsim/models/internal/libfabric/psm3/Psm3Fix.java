package epsim.models.internal.libfabric.psm3;

import epsim.models.internal.catalogue.Switches;

/** psm3's switches, which the catalogue describes. */
public enum Psm3Fix {
    NIDS_AT_LAST_CLOSE,
    CONTEXTS_IN_BOUNDS,
    ALIAS_CLOSE_FREES;

    public static final Switches<Psm3Fix> SWITCHES = new Switches<>(Psm3Fix.class);
}
