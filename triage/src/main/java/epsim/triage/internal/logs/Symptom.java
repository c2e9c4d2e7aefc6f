package epsim.triage.internal.logs;

/**
 * What a tool said had happened.
 *
 * @param text the tool's own few words, in printable ASCII
 */
public record Symptom(Family family, String text) {
    /** Coarse on purpose: one stale pointer is a use-after-free to ASan, an abort to glibc and a SIGSEGV to gdb. */
    public enum Family {
        CRASH,
        STUCK,
        RACE,
        LEAK
    }
}
