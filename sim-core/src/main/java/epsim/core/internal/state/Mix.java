package epsim.core.internal.state;

/** The 64-bit mixing function of SplitMix64, for random numbers and for identities that hold across runs. */
public final class Mix {
    public static final long GOLDEN = 0x9e3779b97f4a7c15L;

    private Mix() {}

    public static long of(long value) {
        long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /** Depends on the order of its arguments. */
    public static long of(long first, long second) {
        return of((first + 1) * GOLDEN + second);
    }
}
