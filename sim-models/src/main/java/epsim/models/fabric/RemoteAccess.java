package epsim.models.fabric;

/** The local memory that a peer writes or reads. Its region may be closed by the time the request arrives. */
public interface RemoteAccess {
    /** The {@link MemoryRegion#key} that the request carries. */
    long key();

    long length();

    /**
     * The provider's or the device's copy into or out of a part of that memory, after its check of the key. Device events
     * may call it.
     */
    void copy(long offset, long length);
}
