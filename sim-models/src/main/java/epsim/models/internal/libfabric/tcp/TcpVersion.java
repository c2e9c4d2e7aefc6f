package epsim.models.internal.libfabric.tcp;

import epsim.models.internal.libfabric.util.UtilVersion;
import java.util.function.Predicate;

/** Which upstream changes a build of tcp has. The catalogue says what each one does. */
public record TcpVersion(
        boolean xnet,
        UtilVersion util,
        boolean lockOutlivesUnlink,
        boolean closeRemovesEvents,
        boolean hasCloseLock,
        boolean progressesByEpoll,
        boolean closeLockOnlyInClose,
        boolean disablesEndpoints,
        boolean haltsBeforeClose,
        boolean enableUnlocks,
        boolean keepsSavedMessages,
        boolean readLeavesQueue,
        boolean survivesTruncation,
        boolean domainHasOneType,
        boolean hasSubdomains,
        boolean regionReleasesSubdomains,
        OurFixes ours) {

    /** This project's fixes for open bugs. */
    record OurFixes(
            boolean receiveResumesAll,
            boolean receiveSearchesOwnMessages,
            boolean busyCloseChangesNothing,
            boolean subdomainsSkipKeylessRegions,
            boolean subdomainsRefuseBusyClose) {}

    /** Reads a build of this generation, which has the changes that {@code has} says. */
    public static TcpVersion of(String generation, Predicate<String> has) {
        UtilVersion.Locks locks = UtilVersion.Locks.FASTLOCK;
        if (has.test("util-genlocks")) {
            locks = UtilVersion.Locks.GENLOCK;
        } else if (has.test("util-mutexes")) {
            locks = UtilVersion.Locks.MUTEX;
        }
        boolean lockOutlivesUnlink = has.test("tcp-ep-lock-destroyed");
        return new TcpVersion(
                generation.equals("xnet"),
                new UtilVersion(
                        locks,
                        has.test("util-cq-init-double-free"),
                        lockOutlivesUnlink || generation.equals("xnet"),
                        has.test("util-cq-always-progresses"),
                        has.test("util-close-removes-events")),
                lockOutlivesUnlink,
                has.test("tcp-close-removes-events"),
                has.test("tcp-eq-close-lock"),
                has.test("tcp-epoll-progress"),
                has.test("tcp-close-lock-abba"),
                has.test("tcp-cm-state-machine"),
                has.test("tcp-close-halts-progress"),
                has.test("tcp-enable-lock-left-held"),
                has.test("tcp-saved-msg-lost"),
                has.test("tcp-read-rsp-double-free"),
                has.test("tcp-truncation-keeps-connection"),
                has.test("tcp-domain-has-one-type"),
                has.test("tcp-subdomains"),
                has.test("tcp-subdomain-keyless-regions"),
                new OurFixes(
                        has.test("receive-resumes-all"),
                        has.test("receive-searches-own-messages"),
                        has.test("busy-close-changes-nothing"),
                        has.test("subdomains-skip-keyless-regions"),
                        has.test("subdomains-refuse-busy-close")));
    }
}
