package epsim.models.internal.libfabric.tcp;

import epsim.models.internal.libfabric.tcp.socket.PollSet;

/** What the pointer of a watched descriptor leads to. */
interface PollTarget {
    void onReady(PollSet.Event event);
}
