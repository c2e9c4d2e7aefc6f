package epsim.upstream.internal.record.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads {@code struct log} of layout.h. Its process may have died at any point, or may still be running. */
public final class LogFile {
    private static final int FORMAT = 1;
    private static final int MOST_ENTRIES = 1 << 17;
    private static final int MOST_THREADS = 1000;
    private static final int MOST_MODULES = 64;
    private static final int SLOTS = 2048 * 4;
    private static final int NOTED_LOCKS = 4;
    private static final int NOTED_FRAMES = 3;
    private static final int PATH_BYTES = 4096;
    private static final int NAME_BYTES = 24;
    private static final ImmutableList<Kind> KINDS = ImmutableList.copyOf(Kind.values());

    private final ByteBuffer bytes;
    private final List<Entry> entries = new ArrayList<>();

    private LogFile(ByteBuffer bytes) {
        this.bytes = bytes.order(ByteOrder.nativeOrder());
    }

    /** Empty if the process died before it had set the file up. */
    public static Optional<ProcessLog> read(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            LogFile log = new LogFile(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
            return channel.size() >= Long.BYTES && log.word() == FORMAT ? Optional.of(log.rest()) : Optional.empty();
        }
    }

    private ProcessLog rest() {
        long process = word();
        long rank = word();
        long length = Math.min(word(), MOST_ENTRIES);
        long modules = word();
        long stoppedAt = word();
        String version = text(32);
        String program = text(64);
        List<ProcessLog.Code> code = new ArrayList<>();
        for (int index = 0; index < MOST_MODULES; index++) {
            code.add(new ProcessLog.Code(word(), word(), word(), text(PATH_BYTES)));
        }
        Map<Integer, Long> routines = new TreeMap<>();
        long leftOut = threads(routines);
        leftOut -= operationsInFlight();
        for (long index = 0; index < length; index++) {
            entries.add(entry());
        }
        entries.removeIf(entry -> entry.kind() == Kind.NOTHING || (stoppedAt != 0 && entry.time() > stoppedAt));
        // What a thread learns comes before the call that it is logged with.
        entries.sort(Comparator.comparingLong(Entry::time).thenComparing(entry -> entry.kind() != Kind.AFTER));
        return new ProcessLog(
                process,
                rank < 0 ? OptionalInt.empty() : OptionalInt.of((int) rank),
                program,
                version,
                entries,
                routines,
                code.subList(0, (int) modules),
                Math.max(leftOut, 0),
                stoppedAt != 0);
    }

    /** Returns how many calls the threads left out. */
    private long threads(Map<Integer, Long> routines) {
        long leftOut = 0;
        for (int thread = 0; thread < MOST_THREADS; thread++) {
            long routine = word();
            if (routine != 0) {
                routines.put(thread, routine);
            }
            leftOut += word();
            Entry current = entry();
            if (current.end() == Entry.NEVER) {
                entries.add(current);
            }
        }
        return leftOut;
    }

    /** Adds those that were past their budget and never ended, and returns how many they are. */
    private int operationsInFlight() {
        int before = entries.size();
        Set<Long> unfinishedCalls = entries.stream().map(Entry::begin).collect(Collectors.toSet());
        for (int slot = 0; slot < SLOTS; slot++) {
            bytes.position(bytes.position() + 2 * Long.BYTES);
            boolean unlogged = word() > 0;
            bytes.position(bytes.position() + Long.BYTES);
            Entry newest = entry();
            if (unlogged && !unfinishedCalls.contains(newest.begin())) {
                entries.add(newest);
            }
        }
        return entries.size() - before;
    }

    private Entry entry() {
        long kind = word();
        int thread = (int) word();
        long begin = word();
        long end = word();
        return new Entry(
                kind > 0 && kind < KINDS.size() ? KINDS.get((int) kind) : Kind.NOTHING,
                thread,
                begin,
                end == 0 ? Entry.NEVER : end,
                word(),
                word(),
                (int) word(),
                flags(word()),
                word(),
                word(),
                word(),
                word(),
                Lists.transform(words(NOTED_LOCKS), LogFile::holding),
                words(NOTED_FRAMES),
                text(NAME_BYTES));
    }

    private static Holding holding(long packed) {
        return new Holding((int) (packed >>> 33), (packed >>> 32 & 1) != 0, (int) packed);
    }

    private static Set<Flag> flags(long bits) {
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        for (Flag flag : EnumSet.allOf(Flag.class)) {
            if ((bits & 1) != 0) {
                flags.add(flag);
            }
            bits >>>= 1;
        }
        return flags;
    }

    /** Those that are not 0. */
    private List<Long> words(int count) {
        ImmutableList.Builder<Long> words = ImmutableList.builder();
        for (int index = 0; index < count; index++) {
            long word = word();
            if (word != 0) {
                words.add(word);
            }
        }
        return words.build();
    }

    private long word() {
        return bytes.getLong();
    }

    private String text(int room) {
        byte[] field = new byte[room];
        bytes.get(field);
        int end = Bytes.indexOf(field, (byte) 0);
        return new String(field, 0, end < 0 ? room : end, UTF_8);
    }
}
