package epsim.models.internal.catalogue;

/** A final upstream release, and whether the model follows its code. */
public record Release(Version version, boolean covered, String generation) {
    boolean lacks(Fix fix) {
        return covered && fix.appliesTo(generation) && !fix.isIn(version);
    }
}
