package epsim.core.programs;

/** Each program exists twice, and the two differ only in the mistake. */
public enum Twin {
    BUGGY,
    CORRECT
}
