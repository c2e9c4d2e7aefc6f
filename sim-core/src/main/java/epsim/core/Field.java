package epsim.core;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * A named member of a C struct. Declare these as constants, with upstream's offsets where they matter.
 *
 * @param size 1, 2, 4 or 8 bytes; a larger field, such as a list node, serves only to compute addresses
 */
public record Field(String struct, String name, int offset, int size) {
    public Field {
        checkArgument(size > 0, "%s.%s has no size", struct, name);
        checkArgument(
                size > 8 || (Integer.bitCount(size) == 1 && offset % size == 0),
                "%s.%s must have 1, 2, 4 or 8 bytes and be aligned to that",
                struct,
                name);
    }

    /** The address of this field in the struct at {@code base}. */
    public long in(long base) {
        return base + offset;
    }

    /** The struct that has this field at {@code address}, as {@code container_of} gives it. */
    public long containerOf(long address) {
        return address - offset;
    }
}
