package epsim.models.internal.tcp;

import epsim.models.internal.tcp.socket.PollSet;

/** What the pointer of a watched descriptor leads to. */
interface PollTarget {
    void onReady(PollSet.Event event);
}
