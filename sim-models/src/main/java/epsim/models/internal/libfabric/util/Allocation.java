package epsim.models.internal.libfabric.util;

import epsim.core.Heap;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import org.jspecify.annotations.Nullable;

/** Opening an object, when the only way to fail is to run out of memory. */
public final class Allocation {
    private Allocation() {}

    /** The result of a call that made {@code object}, or ran out of memory if that is null. */
    public static <T> Opened<T> opened(@Nullable T object) {
        return object == null ? Opened.failed(Errno.ENOMEM) : Opened.ok(object);
    }

    /**
     * Allocates a zeroed struct and sets it up. If either fails, nothing is left and the result is null.
     *
     * @param site the upstream function, for the fault point
     * @param setUp returns null after it has undone its own work
     */
    public static <T> @Nullable T create(Heap heap, Struct struct, String name, String site, SetUp<T> setUp) {
        long address = heap.tryCalloc(struct.size(), name, site);
        if (address == 0) {
            return null;
        }
        T object = setUp.at(address);
        if (object == null) {
            heap.free(address);
        }
        return object;
    }

    /** Frees a struct if the util code has let go of it, and passes on what that returned. */
    public static int freeUnlessBusy(Heap heap, long address, int cleanupResult) {
        if (cleanupResult == 0) {
            heap.free(address);
        }
        return cleanupResult;
    }

    /** Makes the object at an address. */
    @FunctionalInterface
    public interface SetUp<T> {
        @Nullable
        T at(long address);
    }
}
