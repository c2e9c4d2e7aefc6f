package epsim.models.internal.libfabric.psm3;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;

/** The caller's {@code fi_context}, in which the provider keeps its own record of an operation. */
final class Context extends Pointer {
    static final long TAGGED_SEND = 10;
    static final long TAGGED_RECEIVE = 11;

    private static final Struct STRUCT = Struct.named("fi_context");
    static final Field REQUEST = STRUCT.field("req");
    static final Field TYPE = STRUCT.field("type", 4);
    static final Field SIZE = STRUCT.field("size", 4);
    static final Field BUFFER = STRUCT.field("user");
    static final Field ENDPOINT = STRUCT.field("ep");

    Context(Heap heap, long address) {
        super(heap, address);
    }

    void describe(long type, long buffer, long endpoint) {
        set(TYPE, type);
        set(BUFFER, buffer);
        set(ENDPOINT, endpoint);
    }
}
