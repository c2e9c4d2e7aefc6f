package epsim.models.fabric;

import java.util.Optional;

/**
 * An entry of a completion queue.
 *
 * @param context the operation's, or NULL for an error that belongs to none and for a peer's write with remote CQ data
 * @param more whether more entries will follow for this context: a multi-receive buffer that is not yet released
 */
public record Completion(long context, long length, Optional<Errno> error, boolean more) {}
