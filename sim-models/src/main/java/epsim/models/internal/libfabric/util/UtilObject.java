package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.models.fabric.Fid;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.ofi.OfiAtomic;
import org.jspecify.annotations.Nullable;

/** What the util structs share: a place in the heap, a name, and a count of the objects that depend on them. */
public abstract class UtilObject extends Pointer implements Fid {
    private static final Field REF = new Field("fid", "ref", 0, 8);

    protected final Sim sim;
    protected final Dlist dlist;
    private final String name;
    private final OfiAtomic references;

    protected UtilObject(Sim sim, long address, String name) {
        super(sim.heap(), address);
        this.sim = sim;
        this.name = name;
        dlist = new Dlist(heap);
        references = new OfiAtomic(sim, name, address, REF);
        heap.attach(address, this);
    }

    /** Begins the layout of a struct that starts with this one. */
    public static Struct extend(String name) {
        return after(name, "fid", REF.size());
    }

    /** Begins the layout of a struct whose first member, {@code base}, has {@code size} bytes. */
    protected static Struct after(String name, String base, long size) {
        Struct struct = Struct.named(name);
        struct.field(base, (int) size);
        return struct;
    }

    /** The scenario's name for the object. */
    public final String name() {
        return name;
    }

    /** Reads the {@code fid}, as any use of the object does first. */
    public final void touch() {
        get(REF);
    }

    /** Takes a reference, which makes a close fail with {@code -FI_EBUSY}. */
    public final void hold() {
        references.increment();
    }

    public final void release() {
        references.decrement();
    }

    public final boolean isHeld() {
        return references.get() != 0;
    }

    /** Follows a pointer field that may be NULL. */
    protected final <T> @Nullable T follow(Field pointer, Class<T> type) {
        long target = get(pointer);
        return target == 0 ? null : heap.attached(target, type);
    }
}
