package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Struct;

/** {@code fi_context}: the application's memory that a provider may use while an operation lasts. */
public final class FiContext {
    /** Where a claim keeps its message. */
    public static final Field INTERNAL_0 = Struct.named("fi_context").field("internal[0]");

    private FiContext() {}
}
