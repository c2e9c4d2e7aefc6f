package epsim.core.internal.memory;

import epsim.core.internal.state.Store;
import org.jspecify.annotations.Nullable;

/** Never reuses memory and leaves a gap around each block, so the first bad access is caught. */
final class AsanAllocator implements Allocator {
    static final long REDZONE = 1 << 16;

    private final Store store;
    private final WordTable words;
    private final MemoryErrors errors;
    private final AddressRanges addresses;

    AsanAllocator(Store store, WordTable words, MemoryErrors errors, AddressRanges addresses) {
        this.store = store;
        this.words = words;
        this.errors = errors;
        this.addresses = addresses;
    }

    @Override
    public long allocate(long size, boolean zeroed, String name) {
        return addresses.take(((size + 63) & ~63L) + 2 * REDZONE) + REDZONE;
    }

    @Override
    public void free(long address, @Nullable Block block) {
        if (block == null || block.isGlobal) {
            throw errors.invalidFree(address);
        }
        if (block.state != Block.State.LIVE) {
            throw errors.doubleFree(block);
        }
        if (store.listener().comparesStates()) {
            // Nobody can read it again, so an exhaustive search need not tell states apart by what was in it.
            words.forEachTouched(block.start, block.end, location -> store.write(location, 0));
        }
    }

    @Override
    public void badAccess(BadAccess access) {
        throw errors.caught(access);
    }
}
