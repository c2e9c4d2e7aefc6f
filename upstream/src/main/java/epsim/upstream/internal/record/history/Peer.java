package epsim.upstream.internal.record.history;

import epsim.formats.internal.text.Words;

/** The other side. Addresses are not recorded, so the first address of each AV is taken for one peer, and so on. */
public record Peer(Role role, int index) implements Named {
    public static final Peer FIRST = new Peer(Role.PEER, 0);

    /** How the program came to know it. */
    public enum Role {
        /** It inserted its address. */
        PEER,
        /** It connected to it. */
        SERVER,
        /** It had requests from it. All that come to one listener are taken for one client's. */
        CLIENT
    }

    @Override
    public String stem() {
        return Words.keyword(role);
    }
}
