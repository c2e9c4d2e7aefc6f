package epsim.core.internal.memory;

import org.jspecify.annotations.Nullable;

/** Where blocks go, and what a bad access to them does: the difference between the two memory modes. */
sealed interface Allocator permits AsanAllocator, GlibcAllocator {
    long allocate(long size, boolean zeroed, String name);

    /** Frees what is at this address, which may be anything. {@code block} is the one that starts there. */
    void free(long address, @Nullable Block block);

    /** An access is not wholly inside a live block. It returns if the run survives that. */
    void badAccess(BadAccess access);
}
