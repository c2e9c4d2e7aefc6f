package epsim.models.internal.ucx.ucp;

import epsim.models.Arguments;

/** The scenario's settings; {@link UcpProvider#settings} describes them. */
record Settings(int lanes, int sendQueue, int txMaxBuffers, boolean flushWorkerEndpoints, boolean resolveRemoteId) {
    static Settings of(Arguments settings) {
        return new Settings(
                (int) settings.number("lanes"),
                (int) settings.number("send-queue"),
                (int) settings.number("tx-max-bufs"),
                settings.flag("flush-worker-eps"),
                settings.flag("resolve-remote-ep-id"));
    }
}
