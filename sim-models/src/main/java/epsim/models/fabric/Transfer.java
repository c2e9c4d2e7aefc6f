package epsim.models.fabric;

import java.util.OptionalLong;

/**
 * The arguments of a data transfer call.
 *
 * @param buffer the application's memory in the heap
 * @param address the peer's {@code fi_addr_t}, or {@link #ANY_ADDRESS}
 * @param context 64 bytes of the application's memory in the heap, which the completion hands back
 */
public record Transfer(long buffer, long length, long address, OptionalLong tag, long context) {
    /** {@code FI_ADDR_UNSPEC}. */
    public static final long ANY_ADDRESS = -1;
}
