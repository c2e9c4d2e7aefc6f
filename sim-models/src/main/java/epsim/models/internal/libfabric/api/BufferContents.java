package epsim.models.internal.libfabric.api;

import com.google.common.collect.ImmutableList;
import epsim.core.Heap;
import epsim.core.Ref;
import epsim.core.Sim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Which bytes of an application's buffer a provider has written, and from which message. This stands for the bytes
 * themselves, which would cost too much to copy.
 */
public final class BufferContents {
    /** Stands for every message of a provider that reads one message at a time from a stream. */
    public static final long STREAM = 0;

    private final Ref<ImmutableList<Piece>> pieces;

    /** The bytes from {@code start} up to {@code end} are those of {@code message} at the same offsets. */
    public record Piece(long start, long end, long message) {}

    /** Contents that nothing has been written to. They are kept up to date once they are attached to a buffer. */
    public BufferContents(Sim sim) {
        pieces = sim.ref();
    }

    /** A provider's {@code memcpy} of a part of a message into the buffer that begins at {@code buffer}. */
    public static void copyIn(Heap heap, long buffer, long offset, long length, long message) {
        if (length > 0) {
            heap.fill(buffer + offset, length, 0);
            heap.findAttached(buffer, BufferContents.class)
                    .ifPresent(contents -> contents.overwrite(new Piece(offset, offset + length, message)));
        }
    }

    /** In order. Neighbours are of different messages. */
    public ImmutableList<Piece> pieces() {
        ImmutableList<Piece> written = pieces.get();
        return written == null ? ImmutableList.of() : written;
    }

    private void overwrite(Piece copied) {
        List<Piece> kept = new ArrayList<>();
        long start = copied.start();
        long end = copied.end();
        for (Piece old : pieces()) {
            if (old.message() == copied.message() && old.start() <= copied.end() && old.end() >= copied.start()) {
                start = Math.min(start, old.start());
                end = Math.max(end, old.end());
                continue;
            }
            if (old.start() < copied.start()) {
                kept.add(new Piece(old.start(), Math.min(old.end(), copied.start()), old.message()));
            }
            if (old.end() > copied.end()) {
                kept.add(new Piece(Math.max(old.start(), copied.end()), old.end(), old.message()));
            }
        }
        kept.add(new Piece(start, end, copied.message()));
        pieces.set(ImmutableList.sortedCopyOf(Comparator.comparingLong(Piece::start), kept));
    }
}
