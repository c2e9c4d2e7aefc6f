package epsim.core.internal.memory;

import epsim.core.Finding;
import epsim.core.TrapHandler;
import epsim.core.internal.state.RunFindings;
import epsim.core.internal.state.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Words what went wrong with memory, as findings and as broken invariants. */
final class MemoryErrors {
    /** Either side of 0, since {@code container_of} turns NULL into a small negative address. */
    private static final long NULL_PAGES = 1 << 16;

    final Invariants invariants;
    private final RunFindings findings;
    private final Blocks blocks;
    private final List<PoolSlot> neverReleased = new ArrayList<>(0);

    /** Is told of a trap before it ends the run. */
    TrapHandler trapHandler = (fault, address) -> {};

    MemoryErrors(Store store, RunFindings findings, Blocks blocks) {
        invariants = new Invariants(store, findings);
        this.findings = findings;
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
        return findings.fail(finding(kind, access.describe() + ", " + place(address, block), block), address);
    }

    /** The access hit unmapped memory. */
    RuntimeException trap(BadAccess access, @Nullable Block block) {
        long address = access.address();
        String message = "SIGSEGV: " + access.describe() + " at address " + hex(address)
                + (block == null ? "" : ", " + place(address, block) + ", which is not mapped");
        Finding fault =
                finding(isNull(address) ? Finding.Kind.NULL_DEREFERENCE : Finding.Kind.SEGFAULT, message, block);
        trapHandler.trap(fault, address);
        return findings.fail(fault, address);
    }

    /** {@code expected} is in a C programmer's words. */
    RuntimeException wildPointer(long address, String expected) {
        Block block = blocks.containing(address);
        String message = "follows a pointer to " + hex(address) + ", where there is no " + expected
                + (block == null
                        ? ""
                        : ": it points " + place(address, block)
                                + (block.state == Block.State.LIVE ? "" : ", which is freed"));
        return findings.fail(finding(Finding.Kind.SEGFAULT, message, block), address);
    }

    RuntimeException doubleFree(Region region) {
        noteDoubleFree(region);
        String what = region instanceof PoolSlot ? "pool slot " : region.size() + "-byte region ";
        return findings.fail(
                finding(Finding.Kind.DOUBLE_FREE, "frees " + what + region.name() + " again", region), region.start);
    }

    RuntimeException invalidFree(long address) {
        Block block = blocks.near(address, AsanAllocator.REDZONE);
        String message = "frees " + hex(address) + ", which was not allocated"
                + (block == null ? "" : ": " + place(address, block));
        return findings.fail(finding(Finding.Kind.HEAP_CORRUPTION, message, block), address);
    }

    RuntimeException abort(String glibcMessage, @Nullable Block freeing) {
        boolean twice = freeing != null && freeing.state != Block.State.LIVE;
        return findings.fail(
                finding(
                        twice ? Finding.Kind.DOUBLE_FREE : Finding.Kind.HEAP_CORRUPTION,
                        "SIGABRT: " + glibcMessage + (freeing == null ? "" : " (freeing " + freeing.name() + ")"),
                        freeing),
                freeing == null ? 0 : freeing.start);
    }

    /** One finding for each place that allocated blocks which are still live. */
    void noteNeverReleased(PoolSlot slot) {
        neverReleased.add(slot);
    }

    List<Finding> leaks() {
        LinkedHashMap<Finding.Signature, Finding> leaks = new LinkedHashMap<>(0);
        for (Block block : blocks.all()) {
            if (block.state == Block.State.LIVE && !block.isGlobal) {
                Finding leak = leak(block, block.size() + "-byte region " + block.name() + " is never freed");
                leaks.putIfAbsent(leak.signature(), leak);
            }
        }
        for (PoolSlot slot : neverReleased) {
            Finding leak = leak(slot, "slot " + slot.name() + " is still in use when its pool is destroyed");
            leaks.putIfAbsent(leak.signature(), leak);
        }
        return List.copyOf(leaks.values());
    }

    private static Finding leak(Region region, String message) {
        String thread = region.allocatedAt.map(Finding.Site::thread).orElse("");
        return new Finding(
                Finding.Kind.LEAK,
                message,
                thread,
                region.allocatedAt.map(Finding.Site::stack).orElse(List.of()),
                Optional.empty(),
                region.allocatedAt,
                List.of(),
                partOf(region, thread),
                Optional.empty());
    }

    /**
     * One function may allocate several parts of an object. A model adds their names to the object's, which the application
     * chose and which begins with its thread's.
     */
    private static String partOf(Region region, String thread) {
        String name = region.givenName();
        boolean isPart = name.indexOf('.', name.startsWith(thread + ".") ? thread.length() + 1 : 0) >= 0;
        return isPart && region.sort().matches("[a-z_]+") ? "the block " + region.sort() : "";
    }

    void noteDoubleFree(Region region) {
        invariants.damage("freed twice", region.sort(), region.start, () -> "frees " + region.name() + " again");
    }

    void noteDamage(BadAccess access, Block block) {
        long address = access.address();
        boolean inside = isInside(address, block);
        if (inside) {
            blameFreeWhileLinked(block.regionAt(address));
            blameFreeWhileLinked(block);
        }
        invariants.damage(
                inside ? "freed memory touched" : "memory touched out of bounds",
                access.subject(),
                address,
                () -> access.describe() + ", " + place(address, block) + (inside ? ", which is freed" : ""));
    }

    void noteFreeSlot(BadAccess access, PoolSlot slot) {
        blameFreeWhileLinked(slot);
        invariants.freeSlotTouched(
                access, () -> access.describe() + " in " + slot.name() + ", a free slot of its pool");
    }

    private void blameFreeWhileLinked(Region region) {
        if (region.freedWhileLinked != null) {
            invariants.damage(region.freedWhileLinked);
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
        return region == null
                ? findings.finding(kind, message)
                : findings.finding(kind, message, region.freedAt, region.allocatedAt);
    }

    static String hex(long address) {
        return "0x" + Long.toHexString(address);
    }
}
