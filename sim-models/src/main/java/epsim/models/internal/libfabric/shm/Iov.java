package epsim.models.internal.libfabric.shm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Heap;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.util.UtilRxEntry;

/**
 * The memory at one end of a transfer. With neither a base nor a target it is a peer's, and copies do nothing.
 *
 * @param target for the memory that a peer's RMA names, the address to which its {@link RemoteAccess} is attached
 */
record Iov(long base, long length, long target) {
    static Iov of(UtilRxEntry entry) {
        return new Iov(entry.get(UtilRxEntry.IOV_BASE), entry.get(UtilRxEntry.IOV_LEN), 0);
    }

    /** Fills as much of a part as there is room for, and returns how much that was. */
    @CanIgnoreReturnValue
    long copyIn(Heap heap, long offset, long wanted) {
        long count = fitting(offset, wanted);
        if (base != 0) {
            BufferContents.copyIn(heap, base, offset, count, BufferContents.STREAM);
        } else {
            copyTarget(heap, offset, count);
        }
        return count;
    }

    @CanIgnoreReturnValue
    long copyOut(Heap heap, long offset, long wanted) {
        long count = fitting(offset, wanted);
        if (base == 0) {
            copyTarget(heap, offset, count);
        } else if (count > 0) {
            heap.readRange(base + offset, count);
        }
        return count;
    }

    private long fitting(long offset, long wanted) {
        return Math.max(0, Math.min(wanted, length - offset));
    }

    private void copyTarget(Heap heap, long offset, long count) {
        if (target != 0 && count > 0) {
            heap.attached(target, RemoteAccess.class).copy(offset, count);
        }
    }
}
