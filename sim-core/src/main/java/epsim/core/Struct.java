package epsim.core;

/** Lays out the fields of a C struct in the order in which they are declared. */
public final class Struct {
    private final String name;
    private int end;

    private Struct(String name) {
        this.name = name;
    }

    public static Struct named(String name) {
        return new Struct(name);
    }

    /** The next field, of 8 bytes: a pointer or a {@code size_t}. */
    public Field field(String field) {
        return field(field, 8);
    }

    /** The next field, at its natural alignment. */
    public Field field(String field, int size) {
        int alignment = Math.min(size, 8);
        return fieldAt(field, (end + alignment - 1) / alignment * alignment, size);
    }

    /** A field at upstream's offset. Later fields follow the last byte declared so far. */
    public Field fieldAt(String field, int offset, int size) {
        end = Math.max(end, offset + size);
        return new Field(name, field, offset, size);
    }

    /** The next field, a list head or node. */
    public Field listNode(String field) {
        return field(field, Lists.NODE_SIZE);
    }

    /** The size of the fields declared so far, rounded up to a word. */
    public long size() {
        return (end + 7) / 8 * 8L;
    }
}
