package epsim.upstream.internal.record.history;

import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An entry, with what its numbers stand for.
 *
 * @param thing what it calls or opens
 * @param operation what it posts, cancels or completes
 * @param peer whose address it inserts or removes
 */
public record Event(
        Entry entry,
        Thing thing,
        @Nullable Operation operation,
        @Nullable Peer peer) {
    public Kind kind() {
        return entry.kind();
    }
}
