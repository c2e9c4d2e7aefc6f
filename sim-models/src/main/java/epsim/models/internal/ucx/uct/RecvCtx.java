package epsim.models.internal.ucx.uct;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;

/** The test's {@code recv_ctx}, which lives on its stack. */
final class RecvCtx extends Pointer {
    private static final Struct STRUCT = Struct.named("recv_ctx");
    static final Field MBUF = STRUCT.field("mbuf");
    static final Field TAG = STRUCT.field("tag");
    static final Field TMASK = STRUCT.field("tmask");
    static final Field COMP = STRUCT.fieldAt("comp", 25, 1);
    static final Field UNEXP = STRUCT.field("unexp", 1);
    static final Field CONSUMED = STRUCT.field("consumed", 1);
    static final Field STATUS = STRUCT.field("status", 4);
    static final Field LENGTH = STRUCT.field("mbuf.length");

    RecvCtx(Heap heap, long address) {
        super(heap, address);
    }

    static RecvCtx prepare(Heap heap, String name, long tag, long mask, long length) {
        RecvCtx receive = new RecvCtx(heap, heap.global(STRUCT.size(), name));
        receive.set(MBUF, heap.global(length, name + ".buffer"));
        receive.set(LENGTH, length);
        receive.set(TAG, tag);
        receive.set(TMASK, mask);
        receive.set(STATUS, StatusCodes.NO_PROGRESS);
        return receive;
    }

    boolean has(Field flag) {
        return get(flag) != 0;
    }
}
