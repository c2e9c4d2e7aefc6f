package epsim.scenarios.internal.language;

/** The kinds of thing that the common steps name. A provider's own steps may use these, and add their own. */
public final class Kinds {
    public static final String DOMAIN = "domain";
    public static final String CQ = "cq";
    public static final String AV = "av";
    public static final String EQ = "eq";
    public static final String ENDPOINT = "endpoint";
    public static final String LISTENER = "listener";
    public static final String COUNTER = "counter";
    public static final String MR = "mr";
    public static final String BUFFER = "buffer";
    public static final String OPERATION = "operation";
    public static final String MUTEX = "mutex";
    public static final String SIGNAL = "signal";
    public static final String PEER = "peer";
    public static final String THREAD = "thread";

    private Kinds() {}
}
