package epsim.upstream.internal.record.history;

import com.google.common.collect.ImmutableList;
import epsim.scenarios.internal.language.Limits;

/**
 * How much of a history a scenario shows.
 *
 * @param repeats how many calls that are alike, or objects and threads that follow each other
 * @param tags whether tags stay as they are. Otherwise each place in the program gets one of its own
 * @param sizes whether every size counts as another call. Otherwise only short, medium and long do
 * @param crowd how many peers, and objects or threads that are alike and exist together
 */
public record Detail(int repeats, boolean tags, boolean sizes, int crowd) {
    /** One less than a scenario may have, since a receive from anyone may need another. */
    private static final int EVERY_PEER = Limits.PEERS - 1;

    /** Each shows no more than the one before it, and every kind of call is in all. */
    public static final ImmutableList<Detail> SHORTENED = ImmutableList.of(
            new Detail(1000, true, true, EVERY_PEER),
            new Detail(16, true, true, EVERY_PEER),
            new Detail(16, false, true, EVERY_PEER),
            new Detail(4, true, true, EVERY_PEER),
            new Detail(4, false, true, EVERY_PEER),
            new Detail(2, true, true, EVERY_PEER),
            new Detail(2, false, false, EVERY_PEER),
            new Detail(1, false, false, EVERY_PEER));

    /** For programs that are too large even so. */
    public static final ImmutableList<Detail> THINNED =
            ImmutableList.of(new Detail(2, false, false, 8), new Detail(1, false, false, 2));

    private static final long MEDIUM = 256;
    private static final long LONG = 64 << 10;

    long classOf(long size) {
        return sizes ? size : size >= LONG ? LONG : size >= MEDIUM ? MEDIUM : 0;
    }
}
