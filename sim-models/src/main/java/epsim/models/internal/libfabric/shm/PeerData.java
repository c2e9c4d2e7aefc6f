package epsim.models.internal.libfabric.shm;

/** The members of {@code smr_peer_data}: what a region's owner keeps there about each of its peers. */
enum PeerData implements Table.Column {
    /** The peer's id for this region, or -1 until the two have shaken hands. */
    ID,
    NAME_SENT,
    /** Not 0 while a segmented transfer to the peer is under way. */
    SAR_STATUS,
    /** Where the owner has mapped the peer's region. */
    LOCAL_REGION;

    @Override
    public long initial() {
        return this == ID ? -1 : 0;
    }
}
