package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.EfaAv;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;
import epsim.models.internal.libfabric.efa.device.WorkCompletion;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Received;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Sent;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Unfilled;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Written;
import epsim.models.internal.libfabric.ofi.OfiLock;
import org.jspecify.annotations.Nullable;

/**
 * What the provider makes of the completion that a poll stands at.
 *
 * @param kind the counter that its flags name, or null if they name none
 */
@Upstream(file = "prov/efa/src/efa_cq.c")
record CqEntry(long context, long length, Counter.@Nullable Event kind) {
    /** An inject has no context, and so no entry. A peer's write has an entry without one. */
    boolean isReported() {
        return context != 0 || kind == Counter.Event.REMOTE_WRITE;
    }

    /** The flags come from the operation's context, which must therefore still exist. */
    @Upstream("efa_cq_read_data_entry")
    static CqEntry readDataEntry(DirectCq cq) {
        WorkCompletion entry = cq.poll.entry();
        if (entry instanceof Written written) {
            return new CqEntry(0, written.length(), Counter.Event.REMOTE_WRITE);
        }
        long context = DirectOpe.contextOf(cq.fabric, cq.get(DirectCq.WR_ID));
        long length = entry instanceof Received received ? received.message().length() : 0;
        Counter.Event byOpcode = entry instanceof Sent ? Counter.Event.SEND : Counter.Event.RECEIVE;
        return new CqEntry(context, length, context == 0 ? byOpcode : EfaContext.kindOf(cq.domain.efa.heap, context));
    }

    /** The error's text names the peer, so the endpoint's AV is read too. */
    @Upstream("efa_cq_fill_err_entry")
    static CqEntry fillErrEntry(DirectCq cq, DirectEp ep) {
        CqEntry read = readDataEntry(cq);
        if (!(cq.poll.entry() instanceof Sent)) {
            lookUpSender(ep, cq.poll.entry());
        } else if (read.context() != 0) {
            ep.connOf(ep.efa.heap.read(read.context(), EfaContext.ADDR));
        }
        return read;
    }

    @Upstream(value = "efa_av_reverse_lookup", file = "prov/efa/src/efa_av.c")
    static void lookUpSender(DirectEp ep, WorkCompletion entry) {
        EfaAv av = ep.boundAv(EfaAv.class);
        OfiLock lock = ep.lookupLock();
        RemoteAddress sender = entry instanceof Received received
                ? received.source()
                : entry instanceof Written written ? written.source() : ((Unfilled) entry).source();
        lock.lock();
        long conn = av.connectionTo(sender);
        if (conn != 0) {
            ep.efa.heap.read(conn, EfaAv.FI_ADDR);
        }
        lock.unlock();
    }

    /** {@code to_fi_errno}. */
    static Errno errorOf(WorkCompletion entry) {
        return switch (entry.status()) {
            case RECEIVER_NOT_READY -> Errno.ENORX;
            case PEER_GONE -> Errno.ECONNABORTED;
            case BAD_LENGTH -> Errno.EMSGSIZE;
            default -> Errno.EINVAL;
        };
    }
}
