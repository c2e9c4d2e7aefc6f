package epsim.models.internal.ucx.uct;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;

/** The test's {@code recv_ctx}, which lives on its stack. */
final class Receive extends Pointer {
    private static final Struct STRUCT = Struct.named("recv_ctx");
    static final Field BUFFER = STRUCT.field("mbuf");
    static final Field TAG = STRUCT.field("tag");
    static final Field MASK = STRUCT.field("tmask");
    static final Field COMPLETED = STRUCT.fieldAt("comp", 25, 1);
    static final Field UNEXPECTED = STRUCT.field("unexp", 1);
    static final Field CONSUMED = STRUCT.field("consumed", 1);
    static final Field STATUS = STRUCT.field("status", 4);
    static final Field LENGTH = STRUCT.field("mbuf.length");

    Receive(Heap heap, long address) {
        super(heap, address);
    }

    static Receive prepare(Heap heap, String name, long tag, long mask, long length) {
        Receive receive = new Receive(heap, heap.global(STRUCT.size(), name));
        receive.set(BUFFER, heap.global(length, name + ".buffer"));
        receive.set(LENGTH, length);
        receive.set(TAG, tag);
        receive.set(MASK, mask);
        receive.set(STATUS, Status.NO_PROGRESS);
        return receive;
    }

    boolean has(Field flag) {
        return get(flag) != 0;
    }
}
