package epsim.core.internal.memory;

import epsim.core.BrokenInvariant;
import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.internal.trace.TraceAction;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A heap block, or a slot of a pool inside one. */
public abstract sealed class Region permits Block, PoolSlot {
    final long start;
    final long end;
    /** The block that it is, or lies in. */
    final Block block;

    /** Whether an access needs no closer look: it is live, and so is the block around it. */
    boolean usable;

    /** Only in a traced run. */
    @Nullable
    String betterName;

    Optional<Finding.Site> allocatedAt = Optional.empty();
    Optional<Finding.Site> freedAt = Optional.empty();

    /** Blamed only if the memory is touched afterwards: dropping a list together with its nodes is common. */
    @Nullable
    BrokenInvariant freedWhileLinked;

    /** The list nodes in it that have ever been linked, by address. */
    @Nullable
    Map<Long, Field> nodes;

    Region(long start, long size, @Nullable Block around) {
        block = around != null ? around : (Block) this;
        this.start = start;
        end = start + size;
    }

    abstract String givenName();

    final String name() {
        return betterName != null ? betterName : givenName();
    }

    /** Its given name without owners and indexes: {@code ope_pool} for {@code sender[0].ep.ope_pool[3]}. */
    final String sort() {
        String name = givenName();
        return name.substring(name.lastIndexOf('.') + 1).replaceAll("\\[\\d+]|#\\d+", "");
    }

    final long size() {
        return end - start;
    }

    final TraceAction.Region forTrace() {
        return new TraceAction.Region(start, size(), name(), this instanceof PoolSlot);
    }
}
