package epsim.core.internal.memory;

import epsim.core.Field;
import org.jspecify.annotations.Nullable;

/**
 * An access outside every live block.
 *
 * @param address its first bad byte
 * @param field null for an access to a range or to a lock
 */
record BadAccess(
        long address, long size, boolean write, @Nullable Field field) {
    String describe() {
        String what = (write ? "write of " : "read of ") + size + (size == 1 ? " byte" : " bytes");
        return field == null ? what : what + " (" + field.struct() + "." + field.name() + ")";
    }

    /** What it was after, the same in every run. */
    String subject() {
        return field == null ? "a buffer or lock" : field.struct();
    }
}
