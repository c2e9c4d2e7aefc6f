package epsim.models.fabric;

/** {@code fid_av}. */
public interface AddressVector extends Fid {
    /** Returns the peer's {@code fi_addr_t}, or a negative error. */
    long insert(FabricPeer peer);

    int remove(long address);
}
