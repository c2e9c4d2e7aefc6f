package epsim.scenarios.internal.language;

import java.time.Duration;

/** How large a scenario may be. Each is far above real use, and keeps a damaged file from exhausting the machine. */
public final class Limits {
    public static final int FILE_BYTES = 1 << 20;
    public static final int NESTING = 100;
    /** Keys and values, with each alias counted as what it stands for. */
    public static final int NODES = 200_000;

    public static final int THREADS = 1000;
    public static final int PEERS = 100;
    public static final int STEPS = 10_000;
    public static final int REPEATS = 1_000_000;
    static final int OPERATIONS = 100_000;
    public static final long SEEDS = 1_000_000_000_000_000L;
    static final long SIZE_BYTES = 1L << 30;
    static final int NAME_LENGTH = 64;
    static final Duration TIME = Duration.ofHours(24);

    private Limits() {}
}
