package epsim.models.internal.libfabric.tcp.common;

import epsim.models.internal.catalogue.Switches;

/** The commits to {@code prov/tcp} that a build may lack. The catalogue says what each one changes. */
public enum TcpFix {
    TCP_EP_LOCK_DESTROYED,
    TCP_CLOSE_REMOVES_EVENTS,
    TCP_EQ_CLOSE_LOCK,
    TCP_EPOLL_PROGRESS,
    TCP_CLOSE_LOCK_ABBA,
    TCP_CM_STATE_MACHINE,
    TCP_CLOSE_HALTS_PROGRESS,
    TCP_ENABLE_LOCK_LEFT_HELD,
    TCP_SAVED_MSG_LOST,
    TCP_READ_RSP_DOUBLE_FREE,
    TCP_TRUNCATION_KEEPS_CONNECTION,
    TCP_DOMAIN_HAS_ONE_TYPE,
    TCP_SUBDOMAINS,
    TCP_SUBDOMAIN_KEYLESS_REGIONS,

    // This project's own fixes, which are in no release.
    RECEIVE_RESUMES_ALL,
    RECEIVE_SEARCHES_OWN_MESSAGES,
    BUSY_CLOSE_CHANGES_NOTHING,
    SUBDOMAINS_SKIP_KEYLESS_REGIONS,
    SUBDOMAINS_REFUSE_BUSY_CLOSE;

    public static final Switches<TcpFix> SWITCHES = new Switches<>(TcpFix.class);
}
