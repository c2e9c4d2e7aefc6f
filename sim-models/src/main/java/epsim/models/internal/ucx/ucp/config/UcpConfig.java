package epsim.models.internal.ucx.ucp.config;

import epsim.models.Arguments;

/** The scenario's settings; the provider describes them. */
public record UcpConfig(
        int lanes,
        int sendQueue,
        int txMaxBufs,
        boolean flushWorkerEps,
        boolean resolveRemoteEpId,
        int keepaliveRounds,
        int keepaliveNumEps,
        boolean rcache,
        boolean softwarePuts) {
    public static UcpConfig of(Arguments settings) {
        return new UcpConfig(
                (int) settings.number("lanes"),
                (int) settings.number("send-queue"),
                (int) settings.number("tx-max-bufs"),
                settings.flag("flush-worker-eps"),
                settings.flag("resolve-remote-ep-id"),
                (int) settings.number("keepalive-rounds"),
                (int) settings.number("keepalive-num-eps"),
                settings.flag("rcache"),
                settings.flag("software-puts"));
    }
}
