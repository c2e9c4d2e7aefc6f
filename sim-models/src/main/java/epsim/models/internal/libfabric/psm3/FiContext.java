package epsim.models.internal.libfabric.psm3;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;

/** The caller's {@code fi_context}, in which the provider keeps its own record of an operation. */
final class FiContext extends Pointer {
    static final long TSEND = 10;
    static final long TRECV = 11;

    private static final Struct STRUCT = Struct.named("fi_context");
    static final Field REQ = STRUCT.field("req");
    static final Field TYPE = STRUCT.field("type", 4);
    static final Field SIZE = STRUCT.field("size", 4);
    static final Field USER = STRUCT.field("user");
    static final Field EP = STRUCT.field("ep");

    FiContext(Heap heap, long address) {
        super(heap, address);
    }

    void describe(long type, long buffer, long endpoint) {
        set(TYPE, type);
        set(USER, buffer);
        set(EP, endpoint);
    }
}
