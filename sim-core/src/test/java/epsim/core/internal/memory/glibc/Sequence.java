package epsim.core.internal.memory.glibc;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Operations on the heap, as both the simulator and {@code sequences.c} perform them. */
record Sequence(long seed, List<Operation> operations) {
    /** The codes are the C program's constants. */
    enum Kind {
        MALLOC(0),
        CALLOC(1),
        FREE(2),
        STORE(3),
        FILL(4);

        final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    /** {@code block} counts the sequence's allocations; {@code length} is also the size of one. */
    record Operation(Kind kind, int block, long offset, long length, long value) {}

    /** Allocations, frees and writes, with no mistake among them. */
    static Sequence sound(long seed, int length) {
        return new Generator(seed).generate(length, 0);
    }

    /** The same, with a few mistakes: an overflow, an underflow, a write after free or a second free. */
    static Sequence faulty(long seed) {
        return new Generator(seed).generate(60, 2);
    }

    String asLine() {
        StringBuilder line = new StringBuilder().append(operations.size());
        for (Operation op : operations) {
            for (long number : new long[] {op.kind().code, op.block(), op.offset(), op.length(), op.value()}) {
                line.append(' ').append(number);
            }
        }
        return line.toString();
    }

    private static final class Generator {
        /** Upper bounds that reach the fast bins, the tcache, the large bins and the end of the first heap. */
        private static final int[] LARGEST_SIZES = {24, 120, 120, 1032, 1032, 4000, 4000, 70_000};

        /** Flags, plausible sizes and garbage. */
        private static final long[] VALUES = {0, 1, 10, 0x21, 0x30, 0x91, 0x421, 0x41414141, -1, 0x4141414141414140L};

        private static final int[] WIDTHS = {1, 4, 8};

        private final long seed;
        private final Random random;
        private final List<Operation> operations = new ArrayList<>();
        private final List<Integer> sizes = new ArrayList<>();
        private final List<Integer> live = new ArrayList<>();
        private final List<Integer> freed = new ArrayList<>();

        Generator(long seed) {
            this.seed = seed;
            random = new Random(seed * 0x9e3779b97f4a7c15L);
        }

        Sequence generate(int length, int mistakes) {
            while (operations.size() < length) {
                int roll = random.nextInt(20);
                if (!live.isEmpty() && random.nextInt(length) < 2 * mistakes) {
                    makeMistake();
                } else if (live.isEmpty() || roll < 8) {
                    allocate(roll == 0 ? 9 : 1);
                } else if (roll < 15) {
                    free(roll == 8 ? 9 : 1);
                } else {
                    int block = pick(live);
                    add(Kind.FILL, block, 0, 1 + random.nextInt(Math.min(sizes.get(block), 2048)), random.nextInt(256));
                }
            }
            free(live.size());
            allocate(3);
            return new Sequence(seed, List.copyOf(operations));
        }

        /** Nine of one size are more than the tcache holds. */
        private void allocate(int count) {
            int size = !sizes.isEmpty() && random.nextBoolean()
                    ? pick(sizes)
                    : 1 + random.nextInt(LARGEST_SIZES[random.nextInt(LARGEST_SIZES.length)]);
            for (int made = 0; made < count; made++) {
                add(random.nextInt(5) == 0 ? Kind.CALLOC : Kind.MALLOC, sizes.size(), 0, size, 0);
                live.add(sizes.size());
                sizes.add(size);
            }
        }

        private void free(int count) {
            for (int done = 0; done < count && !live.isEmpty(); done++) {
                int block = live.remove(random.nextInt(live.size()));
                add(Kind.FREE, block, 0, 0, 0);
                freed.add(block);
            }
        }

        private void makeMistake() {
            int block = pick(live);
            int size = sizes.get(block);
            switch (random.nextInt(freed.isEmpty() ? 3 : 5)) {
                case 0 -> add(Kind.FILL, block, Math.max(0, size - 8), 9 + random.nextInt(40), random.nextInt(256));
                case 1 -> store(block, size + random.nextInt(48), width());
                case 2 -> store(block, -1 - random.nextInt(16), width());
                case 3 -> {
                    int stale = pick(freed);
                    int room = Math.min(sizes.get(stale), 32);
                    int width = room < 8 ? 1 : width();
                    store(stale, random.nextInt(room - width + 1), width);
                }
                default -> add(Kind.FREE, pick(freed), 0, 0, 0);
            }
        }

        private int width() {
            return WIDTHS[random.nextInt(WIDTHS.length)];
        }

        private void store(int block, int near, int width) {
            add(Kind.STORE, block, near & -width, width, VALUES[random.nextInt(VALUES.length)]);
        }

        private int pick(List<Integer> values) {
            return values.get(random.nextInt(values.size()));
        }

        private void add(Kind kind, int block, long offset, long length, long value) {
            operations.add(new Operation(kind, block, offset, length, value));
        }
    }
}
