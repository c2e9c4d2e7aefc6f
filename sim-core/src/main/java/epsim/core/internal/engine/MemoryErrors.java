package epsim.core.internal.engine;

import epsim.core.Finding;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Words what went wrong with memory, as findings and as broken invariants. */
final class MemoryErrors {
    /** Either side of 0, since {@code container_of} turns NULL into a small negative address. */
    private static final long NULL_PAGES = 1 << 16;

    private final Run run;
    private final Blocks blocks;

    MemoryErrors(Run run, Blocks blocks) {
        this.run = run;
        this.blocks = blocks;
    }

    static boolean isNull(long address) {
        return address > -NULL_PAGES && address < NULL_PAGES;
    }

    /** ASan's verdict. */
    RuntimeException caught(BadAccess access) {
        long address = access.address();
        Block block = blocks.near(address, AsanAllocator.REDZONE);
        if (block == null) {
            return trap(access, null);
        }
        noteDamage(access, block);
        Finding.Kind kind = isInside(address, block) ? Finding.Kind.USE_AFTER_FREE : Finding.Kind.OUT_OF_BOUNDS;
        return run.fail(finding(kind, access.describe() + ", " + place(address, block), block), address);
    }

    /** The access hit unmapped memory. */
    RuntimeException trap(BadAccess access, @Nullable Block block) {
        long address = access.address();
        String message = "SIGSEGV: " + access.describe() + " at address " + hex(address)
                + (block == null ? "" : ", " + place(address, block) + ", which is not mapped");
        Finding fault =
                finding(isNull(address) ? Finding.Kind.NULL_DEREFERENCE : Finding.Kind.SEGFAULT, message, block);
        if (run.trapHandler != null && run.scheduler.isOnThread()) {
            run.trapHandler.trap(fault, address);
        }
        return run.fail(fault, address);
    }

    RuntimeException wildPointer(long address, Class<?> type) {
        String message = "follows a pointer to " + hex(address) + ", where there is no " + type.getSimpleName();
        return run.fail(finding(Finding.Kind.SEGFAULT, message, blocks.containing(address)), address);
    }

    RuntimeException doubleFree(Region region) {
        noteDoubleFree(region);
        String what = region instanceof Slot ? "pool slot " : region.size() + "-byte region ";
        return run.fail(
                finding(Finding.Kind.DOUBLE_FREE, "frees " + what + region.name() + " again", region), region.start);
    }

    RuntimeException invalidFree(long address) {
        Block block = blocks.near(address, AsanAllocator.REDZONE);
        String message = "frees " + hex(address) + ", which was not allocated"
                + (block == null ? "" : ": " + place(address, block));
        return run.fail(finding(Finding.Kind.HEAP_CORRUPTION, message, block), address);
    }

    RuntimeException abort(String glibcMessage, @Nullable Block freeing) {
        boolean twice = freeing != null && freeing.state != Block.State.LIVE;
        return run.fail(
                finding(
                        twice ? Finding.Kind.DOUBLE_FREE : Finding.Kind.HEAP_CORRUPTION,
                        "SIGABRT: " + glibcMessage + (freeing == null ? "" : " (freeing " + freeing.name() + ")"),
                        freeing),
                freeing == null ? 0 : freeing.start);
    }

    Finding leak(Block block) {
        return new Finding(
                Finding.Kind.LEAK,
                block.size() + "-byte region " + block.name() + " is never freed",
                block.allocatedAt.map(Finding.Site::thread).orElse(""),
                block.allocatedAt.map(Finding.Site::stack).orElse(List.of()),
                Optional.empty(),
                block.allocatedAt,
                List.of());
    }

    void noteDoubleFree(Region region) {
        run.invariants.damage("freed twice", region.sort(), region.start, () -> "frees " + region.name() + " again");
    }

    void noteDamage(BadAccess access, Block block) {
        long address = access.address();
        boolean inside = isInside(address, block);
        if (inside) {
            blameFreeWhileLinked(block.regionAt(address));
            blameFreeWhileLinked(block);
        }
        run.invariants.damage(
                inside ? "freed memory touched" : "memory touched out of bounds",
                access.subject(),
                address,
                () -> access.describe() + ", " + place(address, block) + (inside ? ", which is freed" : ""));
    }

    void noteFreeSlot(BadAccess access, Slot slot) {
        blameFreeWhileLinked(slot);
        run.invariants.freeSlotTouched(
                access, () -> access.describe() + " in " + slot.name() + ", a free slot of its pool");
    }

    private void blameFreeWhileLinked(Region region) {
        if (region.freedWhileLinked != null) {
            run.invariants.damage(region.freedWhileLinked);
        }
    }

    private static boolean isInside(long address, Block block) {
        return address >= block.start && address < block.end;
    }

    private static String place(long address, Block block) {
        Region region = isInside(address, block) ? block.regionAt(address) : block;
        return block.locate(address) + " " + block.name() + (region == block ? "" : " (in " + region.name() + ")");
    }

    private Finding finding(Finding.Kind kind, String message, @Nullable Region region) {
        return new Finding(
                kind,
                message,
                run.actorName(),
                Stacks.current(),
                region == null ? Optional.empty() : region.freedAt,
                region == null ? Optional.empty() : region.allocatedAt,
                List.of());
    }

    static String hex(long address) {
        return "0x" + Long.toHexString(address);
    }
}
