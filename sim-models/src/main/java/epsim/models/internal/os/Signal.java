package epsim.models.internal.os;

/** The signals that end a process unless it handles them. */
public enum Signal {
    SIGILL(4),
    SIGABRT(6),
    SIGBUS(7),
    SIGFPE(8),
    /** It can be neither handled nor blocked. */
    SIGKILL(9),
    SIGSEGV(11);

    private final int number;

    Signal(int number) {
        this.number = number;
    }

    /** The number on Linux. */
    public int number() {
        return number;
    }

    long bit() {
        return 1L << number;
    }
}
