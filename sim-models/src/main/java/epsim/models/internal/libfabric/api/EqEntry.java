package epsim.models.internal.libfabric.api;

/**
 * A reader's copy of an event.
 *
 * @param fid the object that it is about, which may have been closed since
 * @param error the positive error number of an {@link Kind#ERROR}
 */
public record EqEntry(Kind kind, long fid, int error) {
    /** The {@code FI_*} kind of an event, or that it is an error entry. */
    public enum Kind {
        NOTIFY,
        CONNREQ,
        CONNECTED,
        SHUTDOWN,
        ERROR
    }
}
