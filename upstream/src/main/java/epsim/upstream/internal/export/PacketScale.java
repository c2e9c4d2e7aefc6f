package epsim.upstream.internal.export;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Turns sizes in the EFA model's packets into sizes in the software device's. A message keeps its protocol and its
 * number of packets, and a size that was smaller than another stays so, since that decides what is truncated.
 */
final class PacketScale {
    /** What a data packet holds: the device's 8,928 bytes less the header. */
    private static final long DATA_BYTES = 8896;

    /** What the first packet holds with the longest header: a tag, and the sender's address before a handshake. */
    private static final long LONGEST_REST = 8856;

    /** With a shorter rest, a message of two packets would fit in one that has the shortest header. */
    private static final long SHORTEST_REST = 25;

    private PacketScale() {}

    /** The real size for each of these but 0, which stays as it is. */
    static SortedMap<Long, Long> of(Collection<Long> sizes, long packetSize) {
        SortedMap<Long, Long> scaled = new TreeMap<>();
        sizes.stream()
                .filter(size -> size > 0)
                .distinct()
                .sorted()
                .collect(groupingBy(size -> (size - 1) / packetSize))
                .forEach((wholePackets, alike) -> scale(alike, wholePackets, packetSize, scaled));
        return scaled;
    }

    /** Each size keeps its rest, after the whole packets, as far as the bounds and its neighbours allow. */
    private static void scale(List<Long> ascending, long wholePackets, long packetSize, SortedMap<Long, Long> scaled) {
        long shortest = wholePackets == 0 ? 1 : SHORTEST_REST;
        long least = shortest;
        for (int index = 0; index < ascending.size(); index++) {
            long size = ascending.get(index);
            long most = Math.max(shortest, LONGEST_REST - (ascending.size() - 1 - index));
            long rest = Math.min(Math.max(size - wholePackets * packetSize, least), most);
            scaled.put(size, wholePackets * DATA_BYTES + rest);
            least = rest + 1;
        }
    }
}
