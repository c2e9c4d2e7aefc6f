package epsim.models.internal.ucx.ucs;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.os.Mappings;

/** UCX's backtrace object, as built with libbfd. It comes from {@code mmap}, because the heap may be what is broken. */
@Upstream(file = ErrorSignalHandler.FILE)
final class Backtraces {
    private static final Struct BACKTRACE = Struct.named("backtrace");
    private static final Field LINES = BACKTRACE.field("lines", 64 * 32);
    private static final Field SIZE = BACKTRACE.field("size", 4);
    private static final Field POSITION = BACKTRACE.field("position", 4);

    /** The handler's four frames and one of the application. How deep the stack is makes no difference. */
    private static final int DEPTH = 5;

    private final Heap heap;
    private final Mappings mappings;

    Backtraces(Heap heap, Mappings mappings) {
        this.heap = heap;
        this.mappings = mappings;
    }

    /** Upstream returns a status and sets the handle; the handle is NULL exactly when the status is an error. */
    @Upstream("ucs_debug_backtrace_create")
    long create(int strip) {
        long backtrace = mappings.map(BACKTRACE.size(), "debug backtrace object");
        if (backtrace == Mappings.MAP_FAILED) {
            return 0;
        }
        heap.write(backtrace, SIZE, DEPTH);
        heap.write(backtrace, POSITION, strip);
        return backtrace;
    }

    @Upstream("ucs_debug_backtrace_next")
    boolean next(long backtrace) {
        long position = heap.read(backtrace, POSITION);
        if (position >= heap.read(backtrace, SIZE)) {
            return false;
        }
        heap.write(backtrace, POSITION, position + 1);
        heap.readRange(LINES.in(backtrace) + position * 32, 32);
        return true;
    }

    @Upstream("ucs_debug_backtrace_destroy")
    void destroy(long backtrace) {
        heap.write(backtrace, SIZE, 0);
        mappings.unmap(backtrace, BACKTRACE.size());
    }
}
