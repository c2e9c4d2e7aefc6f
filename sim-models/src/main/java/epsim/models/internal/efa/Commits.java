package epsim.models.internal.efa;

import epsim.models.Build;

/** Which of the catalogue's commits a build has. Each is named after its id in efa.yaml, which says what it does. */
record Commits(
        boolean releaseUnlinksOpe,
        boolean poolTeardownLock,
        boolean closeUnlinksPeers,
        boolean qpTableAfterDestroy,
        boolean closeInOneLock,
        boolean drainAfterQpDestroy,
        boolean closeDiscardsCompletions,
        boolean ignoreStaleCompletions,
        boolean qpLifecycleLock,
        boolean clearQueuedFlags,
        boolean opeErrorState,
        boolean closeDestructsPeers,
        boolean packetListFlags,
        boolean avRemoveLock,
        boolean unlinkUnexpectedEntry,
        boolean avLockOrder,
        boolean failedEnableKeepsLock,
        boolean closeWaitsForAcksOnly,
        boolean countBeforeCompletion,
        boolean deviceQpTable,
        boolean peerLookupLock,
        boolean domainCloseNeverRefuses,
        boolean failedOpenDestroysPools,
        boolean rxeOutlivesItsPackets,
        boolean earlyQpNumber,
        boolean avWithoutSrxLock,
        boolean listsPerEndpoint,
        boolean progressEpList,
        boolean srxLockOnlyThreadSafe) {

    static Commits of(Build build) {
        return new Commits(
                build.has("release-unlinks-ope"),
                build.has("pool-teardown-lock"),
                build.has("close-unlinks-peers"),
                build.has("qp-table-after-destroy"),
                build.has("close-in-one-lock"),
                build.has("drain-after-qp-destroy"),
                build.has("close-discards-completions"),
                build.has("ignore-stale-completions"),
                build.has("qp-lifecycle-lock"),
                build.has("clear-queued-flags"),
                build.has("ope-error-state"),
                build.has("close-destructs-peers"),
                build.has("packet-list-flags"),
                build.has("av-remove-lock"),
                build.has("unlink-unexpected-entry"),
                build.has("av-lock-order"),
                build.has("failed-enable-keeps-lock"),
                build.has("close-waits-for-acks-only"),
                build.has("count-before-completion"),
                build.has("device-qp-table"),
                build.has("peer-lookup-lock"),
                build.has("domain-close-never-refuses"),
                build.has("failed-open-destroys-pools"),
                build.has("rxe-outlives-its-packets"),
                build.has("early-qp-number"),
                build.has("av-without-srx-lock"),
                build.has("lists-per-endpoint"),
                build.has("progress-ep-list"),
                build.has("srx-lock-only-thread-safe"));
    }
}
