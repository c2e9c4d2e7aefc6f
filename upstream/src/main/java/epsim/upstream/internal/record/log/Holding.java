package epsim.upstream.internal.record.log;

/**
 * A lock that a thread held during a call.
 *
 * @param shared whether it was held for reading
 * @param section the same for calls between which the thread did not let it go
 */
public record Holding(int lock, boolean shared, int section) {}
