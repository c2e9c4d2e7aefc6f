package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** {@code ofi_mr}: a registration that holds its domain open, and has a key in its map if peers may use it. */
@Upstream(file = "prov/util/src/util_mr_map.c")
public final class UtilMr extends Pointer implements MemoryRegion {
    /** {@code FI_KEY_NOTAVAIL}. */
    public static final long NO_KEY = 0;

    private static final Struct MR = Struct.named("ofi_mr");
    private static final Field KEY = MR.field("key");

    private final UtilDomain domain;

    private UtilMr(UtilDomain domain, long address) {
        super(domain.sim().heap(), address);
        this.domain = domain;
    }

    /** A region for local use. */
    public static Opened<Fid> register(UtilDomain domain, String name) {
        return Allocation.opened(regattr(domain, name, () -> NO_KEY));
    }

    /** A region that peers may write and read. */
    public static Opened<MemoryRegion> registerTarget(UtilDomain domain, String name) {
        return Allocation.opened(regattr(domain, name, () -> domain.mrMap().newKey()));
    }

    /** Null if memory is short or the key is taken. {@code requestedKey} is asked under the domain's lock. */
    @Upstream("ofi_mr_regattr")
    public static @Nullable UtilMr regattr(UtilDomain domain, String name, LongSupplier requestedKey) {
        return Allocation.create(domain.sim().heap(), MR, name, "ofi_mr_regattr", address -> {
            UtilMr region = new UtilMr(domain, address);
            return domain.lock().around(() -> region.enter(requestedKey.getAsLong())) == 0 ? region : null;
        });
    }

    private int enter(long key) {
        int result = key == NO_KEY ? 0 : domain.mrMap().insert(key, address());
        if (result == 0) {
            set(KEY, key);
            domain.hold();
        }
        return result;
    }

    /** The key of the region at {@code address}. */
    public static long keyAt(Heap heap, long address) {
        return heap.read(address, KEY);
    }

    @Override
    public long key() {
        return get(KEY);
    }

    @Override
    @Upstream("ofi_mr_close")
    public int close() {
        if (key() != NO_KEY) {
            domain.lock().lock();
            domain.mrMap().remove(key());
            domain.lock().unlock();
        }
        domain.release();
        heap.free(address());
        return 0;
    }
}
