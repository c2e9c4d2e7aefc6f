package epsim.upstream.internal.record.history;

/** Something that steps refer to, and that is given a name once the steps are known. */
public interface Named {
    /** Its name, but for a number. Things that the language checks differently have different stems. */
    String stem();
}
