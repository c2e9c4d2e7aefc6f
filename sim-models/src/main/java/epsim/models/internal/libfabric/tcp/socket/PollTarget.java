package epsim.models.internal.libfabric.tcp.socket;

/** What the pointer of a watched descriptor leads to. */
public interface PollTarget {
    void onReady(PollSet.Event event);
}
