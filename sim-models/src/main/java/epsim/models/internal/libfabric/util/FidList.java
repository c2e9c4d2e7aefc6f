package epsim.models.internal.libfabric.util;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A list of {@code fid_list_entry}: separately allocated nodes that point to objects. */
@Upstream(file = "prov/util/src/util_main.c")
public final class FidList {
    private static final Struct ITEM = Struct.named("fid_list_entry");
    private static final Field ENTRY = ITEM.listNode("entry");
    private static final Field FID = ITEM.field("fid");

    private final Heap heap;
    private final Dlist dlist;
    private final long head;
    private final OfiLock lock;

    /** Makes an empty list of {@code field} in the struct at {@code owner}. Changes to it take {@code lock}. */
    public FidList(Heap heap, long owner, Field field, OfiLock lock) {
        this.heap = heap;
        this.lock = lock;
        dlist = new Dlist(heap);
        head = field.in(owner);
        dlist.initHead(owner, field);
    }

    public OfiLock lock() {
        return lock;
    }

    /** Adds an object unless it is there already. Returns 0 or {@code -FI_ENOMEM}. */
    @Upstream("fid_list_insert")
    public int insert(long fid) {
        lock.lock();
        int result = insertLocked(fid);
        lock.unlock();
        return result;
    }

    /** As {@link #insert}, for a caller that holds the lock. */
    @CanIgnoreReturnValue
    public int insertLocked(long fid) {
        if (find(fid) != 0) {
            return 0;
        }
        long item = heap.tryCalloc(ITEM.size(), "fid_list_entry", "fid_list_insert");
        if (item == 0) {
            return Errno.ENOMEM.result();
        }
        heap.write(item, FID, fid);
        dlist.insertTail(item, ENTRY, head);
        return 0;
    }

    @Upstream("fid_list_remove")
    public void remove(long fid) {
        lock.lock();
        removeLocked(fid);
        lock.unlock();
    }

    /** As {@link #remove}, for a caller that holds the lock. */
    public void removeLocked(long fid) {
        long item = find(fid);
        if (item != 0) {
            dlist.remove(item, ENTRY);
            heap.free(item);
        }
    }

    /** Frees the nodes without unlinking them, as an owner does that is about to go. */
    public void freeNodes() {
        lock.lock();
        dlist.forEachSafe(head, ENTRY, item -> {
            heap.free(item);
            return true;
        });
        lock.unlock();
    }

    /** Visits each object. The caller holds the lock, where upstream does. */
    public <T> void forEach(Class<T> type, Consumer<T> body) {
        forEachPointer(fid -> body.accept(heap.attached(fid, type)));
    }

    /** For a walk that hands each pointer on without following it. */
    public void forEachPointer(LongConsumer body) {
        dlist.forEach(head, ENTRY, item -> {
            body.accept(heap.read(item, FID));
            return true;
        });
    }

    public boolean isAnyHeld() {
        lock.lock();
        boolean held = toList(UtilObject.class).stream().anyMatch(UtilObject::isHeld);
        lock.unlock();
        return held;
    }

    /** The objects, for a walk that may stop early. The caller holds the lock, where upstream does. */
    public <T> List<T> toList(Class<T> type) {
        List<T> all = new ArrayList<>();
        forEach(type, all::add);
        return all;
    }

    /**
     * Closes each object, whatever that returns, and empties the list. The caller holds the lock, where upstream does.
     */
    public void closeAll() {
        while (!dlist.isEmpty(head)) {
            long item = dlist.popFront(head, ENTRY);
            heap.attached(heap.read(item, FID), Fid.class).close();
            heap.free(item);
        }
    }

    private long find(long fid) {
        return dlist.findFirstMatch(head, ENTRY, item -> heap.read(item, FID) == fid);
    }
}
