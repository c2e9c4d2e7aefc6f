package epsim.reports.internal.story;

import static java.util.Objects.requireNonNull;

import epsim.core.internal.trace.TraceAction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Follows the blocks and pool slots of a trace, entry by entry. */
final class Lifetimes {
    /** One use of a block or slot, from its allocation to its first free. */
    static final class Lifetime {
        final int allocatedAt;
        OptionalInt freedAt = OptionalInt.empty();

        /** Under its latest name, which is the one that the rest of the story uses. */
        TraceAction.Region region;

        private Lifetime(int allocatedAt, TraceAction.Region region) {
            this.allocatedAt = allocatedAt;
            this.region = region;
        }

        boolean contains(long address) {
            return address >= region.address() && address - region.address() < Math.max(1, region.size());
        }

        boolean isFreedBefore(int index) {
            return freedAt.orElse(index) < index;
        }
    }

    private final NavigableMap<Long, Lifetime> blocks = new TreeMap<>();
    private final NavigableMap<Long, Lifetime> slots = new TreeMap<>();
    private final Map<Integer, Lifetime> byAllocation = new HashMap<>();

    void apply(int index, TraceAction action) {
        if (action instanceof TraceAction.Allocated allocated) {
            begin(index, allocated.region());
        } else if (action instanceof TraceAction.Renamed renamed) {
            latest(renamed.region()).ifPresent(lifetime -> lifetime.region = renamed.region());
        } else if (action instanceof TraceAction.Freed freed) {
            latest(freed.region())
                    .filter(lifetime -> lifetime.freedAt.isEmpty())
                    .ifPresent(lifetime -> lifetime.freedAt = OptionalInt.of(index));
        }
    }

    /** The block and then the slot that hold {@code address} now or held it last, as far as there are any. */
    List<Lifetime> holders(long address) {
        List<Lifetime> holders = new ArrayList<>(2);
        for (NavigableMap<Long, Lifetime> kind : List.of(blocks, slots)) {
            Map.Entry<Long, Lifetime> below = kind.floorEntry(address);
            if (below != null && below.getValue().contains(address)) {
                holders.add(below.getValue());
            }
        }
        return holders;
    }

    /** The nearest block on each side of {@code address}. */
    Stream<Lifetime> blocksAround(long address) {
        return Stream.of(blocks.floorEntry(address), blocks.higherEntry(address))
                .filter(Objects::nonNull)
                .map(Map.Entry::getValue);
    }

    /** What the entry at {@code index} allocated. */
    Lifetime allocatedAt(int index) {
        return requireNonNull(byAllocation.get(index));
    }

    private void begin(int index, TraceAction.Region region) {
        if (!region.slot()) {
            long end = region.address() + region.size();
            blocks.subMap(region.address(), end).clear();
            slots.subMap(region.address(), end).clear();
        }
        Lifetime lifetime = new Lifetime(index, region);
        (region.slot() ? slots : blocks).put(region.address(), lifetime);
        byAllocation.put(index, lifetime);
    }

    private Optional<Lifetime> latest(TraceAction.Region region) {
        return Optional.ofNullable((region.slot() ? slots : blocks).get(region.address()));
    }
}
