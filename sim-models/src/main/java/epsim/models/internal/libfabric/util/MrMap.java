package epsim.models.internal.libfabric.util;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.Slist;
import java.util.ArrayList;
import java.util.List;

/** A domain's {@code ofi_mr_map}: the regions that peers may name by key. The caller locks. */
@Upstream(file = "prov/util/src/util_mr_map.c")
public final class MrMap extends Pointer {
    private static final Struct MAP = Struct.named("ofi_mr_map");
    private static final Field RBTREE = MAP.field("rbtree", Slist.SIZE);
    private static final Field LAST_KEY = MAP.field("key");
    static final int SIZE = (int) MAP.size();

    private static final Struct ITEM = Struct.named("fi_mr_attr");
    private static final Field NODE = ITEM.field("node");
    private static final Field REQUESTED_KEY = ITEM.field("requested_key");
    private static final Field CONTEXT = ITEM.field("context");

    private final Slist items;

    MrMap(Sim sim, long address) {
        super(sim.heap(), address);
        items = new Slist(sim, at(RBTREE), NODE);
    }

    /** A key that the domain has never had, and not 0. It also stands for one that the application asks for. */
    public long newKey() {
        return add(LAST_KEY, 1);
    }

    /** Returns 0, or a negative error if memory is short or the key is taken. {@code context} is the provider's region, and not NULL. */
    @Upstream("ofi_mr_map_insert")
    public int insert(long key, long context) {
        long item = heap.tryCalloc(ITEM.size(), "fi_mr_attr", "dup_mr_attr");
        if (item == 0) {
            return Errno.ENOMEM.result();
        }
        if (contextOf(key) != 0) {
            heap.free(item);
            return Errno.ENOKEY.result();
        }
        heap.write(item, REQUESTED_KEY, key);
        heap.write(item, CONTEXT, context);
        items.insertTail(item);
        return 0;
    }

    /** The context of a key, or NULL. */
    @Upstream("ofi_mr_map_get")
    public long contextOf(long key) {
        long item = items.findFirstMatch(each -> heap.read(each, REQUESTED_KEY) == key);
        return item == 0 ? 0 : heap.read(item, CONTEXT);
    }

    /** Returns 0, or {@code -FI_EINVAL} for an unknown key. Peers stay within the regions that they name. */
    @Upstream("ofi_mr_map_verify")
    public int verify(long key) {
        return contextOf(key) == 0 ? Errno.EINVAL.result() : 0;
    }

    /** Says whether the key was there. */
    @CanIgnoreReturnValue
    @Upstream("ofi_mr_map_remove")
    public boolean remove(long key) {
        long item = items.removeFirstMatch(each -> heap.read(each, REQUESTED_KEY) == key);
        heap.free(item);
        return item != 0;
    }

    /** The contexts, oldest first. */
    public List<Long> contexts() {
        List<Long> all = new ArrayList<>();
        items.forEach(each -> all.add(heap.read(each, CONTEXT)));
        return all;
    }
}
