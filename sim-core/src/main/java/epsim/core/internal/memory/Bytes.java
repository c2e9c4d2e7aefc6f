package epsim.core.internal.memory;

/** The parts of a little-endian word. */
public final class Bytes {
    private Bytes() {}

    /** The integer of {@code size} bytes at this address. One of 4 bytes is signed, smaller ones are not. */
    public static long extract(long word, long address, int size) {
        if (size == 8) {
            return word;
        }
        long shifted = word >>> shift(address);
        return size == 4 ? (int) shifted : shifted & lowBytes(size);
    }

    static long merge(long word, long address, int size, long value) {
        return size == 8 ? value : replace(word, lowBytes(size) << shift(address), value << shift(address));
    }

    /** The word at {@code address} with the pattern in those of its bytes that lie from {@code start} to {@code end}. */
    static long fill(long word, long address, long start, long end, long pattern) {
        long fromStart = -1L << (8 * Math.max(0, start - address));
        long toEnd = -1L >>> (8 * Math.max(0, address + 8 - end));
        return replace(word, fromStart & toEnd, pattern);
    }

    private static long replace(long word, long mask, long bits) {
        return (word & ~mask) | (bits & mask);
    }

    private static long lowBytes(int count) {
        return (1L << (8 * count)) - 1;
    }

    private static long shift(long address) {
        return 8 * (address & 7);
    }
}
