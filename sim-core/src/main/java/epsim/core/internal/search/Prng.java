package epsim.core.internal.search;

import epsim.core.internal.state.Mix;

/** SplitMix64 (Steele, Lea and Flood, 2014). It is the only source of randomness, so a seed means the same anywhere. */
public final class Prng {
    private long state;

    public Prng(long seed) {
        state = Mix.of(seed);
    }

    public long next() {
        state += Mix.GOLDEN;
        return Mix.of(state);
    }

    /** From 0 to {@code bound - 1}. */
    public int below(int bound) {
        return (int) (((next() >>> 32) * bound) >>> 32);
    }

    public boolean oneIn(int chances) {
        return below(chances) == 0;
    }
}
