package epsim.models.internal.libfabric.efa.direct;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableBiMap;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Transfer;
import org.jspecify.annotations.Nullable;

/** {@code efa_context}: what the provider keeps in the application's {@code fi_context2} while an operation lasts. */
@Upstream(file = "prov/efa/src/efa.h")
final class EfaContext {
    private static final Struct CONTEXT = Struct.named("efa_context");
    private static final Field COMPLETION_FLAGS = CONTEXT.field("completion_flags");
    static final Field ADDR = CONTEXT.field("addr");

    /** The flags that upstream has for each kind of operation. */
    private static final ImmutableBiMap<Counter.Event, Long> FLAGS = ImmutableBiMap.of(
            Counter.Event.READ,
            1L << 8,
            Counter.Event.WRITE,
            1L << 9,
            Counter.Event.RECEIVE,
            1L << 10,
            Counter.Event.SEND,
            1L << 11);

    private EfaContext() {}

    /** Returns the context. An inject has none. */
    @Upstream("efa_fill_context")
    static long fill(Heap heap, Transfer transfer, Counter.Event kind) {
        long context = transfer.context();
        if (context != 0) {
            heap.write(context, COMPLETION_FLAGS, requireNonNull(FLAGS.get(kind)));
            heap.write(context, ADDR, transfer.address());
        }
        return context;
    }

    /** The kind of operation that the flags name, or null if something has overwritten them. */
    static Counter.@Nullable Event kindOf(Heap heap, long context) {
        return FLAGS.inverse().get(heap.read(context, COMPLETION_FLAGS));
    }
}
