package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import java.util.function.LongConsumer;

/** {@code uct_tcp_ep_t}. It holds at most one message that its socket has not taken; further requests are pending. */
@Upstream(file = UctTcpEp.FILE)
final class UctTcpEp extends UctTcpEpStruct implements Lane {
    static final String FILE = "src/uct/tcp/tcp_ep.c";

    private static final int CLOSED = 0;
    private static final int WAITING_ACK = 1;
    private static final int CONNECTED = 2;

    /** A message is a put's sequence number, or this, or this less the id that its reply will have. */
    private static final long CONNECTION_REQUEST = -1;

    private final PeerStream socket;
    private final LinkedQueue pendingQ;
    private final TcpPuts puts;

    UctTcpEp(UctTcpIface iface, long address, PeerStream socket) {
        super(iface, address);
        this.socket = socket;
        pendingQ = new LinkedQueue(iface.sim, address, PENDING_Q);
        puts = new TcpPuts(iface, address);
    }

    @Upstream(value = "uct_tcp_cm_conn_start", file = "src/uct/tcp/tcp_cm.c")
    void connStart() {
        socket.transmit(CONNECTION_REQUEST);
        set(CONN_STATE, WAITING_ACK);
        iface.outstanding.add(1);
    }

    @Override
    public UcsStatus amBcopy() {
        return amBcopy(PeerStream.UNACKNOWLEDGED);
    }

    @Override
    public UcsStatus amBcopyRequest(long id) {
        return amBcopy(CONNECTION_REQUEST - id);
    }

    @Upstream("uct_tcp_ep_am_bcopy")
    private UcsStatus amBcopy(long message) {
        UcsStatus status = amPrepare();
        return status == UcsStatus.OK ? amSend(message) : status;
    }

    /** A lane without room is sending already, which shows a dead peer just as well. */
    @Override
    @Upstream("uct_tcp_ep_check")
    public UcsStatus check() {
        UcsStatus status = amPrepare();
        if (status == UcsStatus.OK) {
            return amSend(PeerStream.UNACKNOWLEDGED);
        }
        return status == UcsStatus.NO_RESOURCE ? UcsStatus.OK : status;
    }

    @Override
    @Upstream("uct_tcp_ep_put_zcopy")
    public UcsStatus putZcopy(long completion) {
        UcsStatus status = amPrepare();
        if (status == UcsStatus.OK) {
            status = amSend(puts.nextSequenceNumber());
        }
        if (status != UcsStatus.OK) {
            return status;
        }
        puts.countStarted();
        return puts.putCompAdd(completion);
    }

    @Override
    @Upstream("uct_tcp_ep_flush")
    public UcsStatus flush(boolean cancel, long completion) {
        if (!cancel) {
            return iface.version.immediate() ? flushRemotely(completion) : flushLocally(completion);
        } else if (iface.version.has(UcpFix.TCP_CANCEL_PURGES_PUTS)) {
            puts.purge(UcsStatus.CANCELED);
        } else {
            pendingPurge(dropped -> {});
        }
        return UcsStatus.OK;
    }

    /** The flush of 1.11.0, which waits only for puts and does not report a closed connection. */
    private UcsStatus flushLocally(long completion) {
        if (checkTxRes() == UcsStatus.NO_RESOURCE) {
            return UcsStatus.NO_RESOURCE;
        }
        return puts.areUnacknowledged() ? puts.putCompAdd(completion) : UcsStatus.OK;
    }

    /** The flush since 1.11.1, in which an empty put makes the peer acknowledge all that went before it. */
    private UcsStatus flushRemotely(long completion) {
        UcsStatus status = checkTxRes();
        if (status != UcsStatus.OK) {
            return status;
        }
        if (hasAny(FLAGS, NEED_FLUSH)) {
            status = putZcopy(0);
            if (status.isError()) {
                return status;
            }
            clearBits(FLAGS, NEED_FLUSH);
        }
        return puts.areUnacknowledged() ? puts.putCompAdd(completion) : UcsStatus.OK;
    }

    @Override
    @Upstream("uct_tcp_ep_pending_add")
    public boolean pendingAdd(long request) {
        if (checkTxRes() == UcsStatus.OK) {
            if (!iface.version.has(UcpFix.TCP_PENDING_WAITS_FOR_POOL) || !iface.txMpoolIsEmpty()) {
                return false;
            }
            setBits(FLAGS, EVWRITE);
        }
        pendingQ.push(request);
        return true;
    }

    @Override
    @Upstream("uct_tcp_ep_pending_purge")
    public void pendingPurge(LongConsumer callback) {
        pendingQ.purge(callback);
    }

    @Override
    @Upstream("uct_tcp_ep_destroy")
    public void destroy() {
        iface.endpoints.removeIf(this::equals);
        if (iface.version.has(UcpFix.TCP_DESTROY_COMPLETES_PUTS)) {
            puts.purge(UcsStatus.CANCELED);
        } else {
            puts.dropCompletions();
        }
        if (iface.version.has(UcpFix.TCP_DESTROY_UNCOUNTS_WORK)) {
            stopCounting(PUT_TX_WAITING_ACK);
            stopCounting(UNSENT);
        }
        if (get(TX_BUF) != 0) {
            iface.txMpoolPut(get(TX_BUF));
        }
        changeConnState(CLOSED);
        Memtrack.free(heap, address());
    }

    boolean isReadable() {
        return socket.isReadable() && get(CONN_STATE) != CLOSED;
    }

    boolean isWritable() {
        return hasAny(FLAGS, EVWRITE) && hasRoom();
    }

    @Upstream("uct_tcp_ep_progress_am_rx")
    void progressAmRx() {
        Long acknowledged = socket.takeAcknowledgement();
        if (acknowledged == null) {
            handleDisconnected();
        }
        for (; acknowledged != null; acknowledged = socket.takeAcknowledgement()) {
            if (acknowledged == CONNECTION_REQUEST) {
                changeConnState(CONNECTED);
            } else if (acknowledged < CONNECTION_REQUEST) {
                iface.callbacks.handleReply(this, CONNECTION_REQUEST - acknowledged);
            } else {
                puts.handlePutAck(acknowledged);
            }
        }
    }

    @Upstream("uct_tcp_ep_progress_data_tx")
    void progressDataTx() {
        if (get(CONN_STATE) != CONNECTED || (hasAny(FLAGS, UNSENT) && send() != UcsStatus.OK)) {
            return;
        }
        if (!pendingQ.isEmpty()) {
            pendingQueueDispatch();
        } else if (get(TX_BUF) == 0) {
            clearBits(FLAGS, EVWRITE);
        }
    }

    /** The loop is the macro {@code uct_pending_queue_dispatch}. */
    @Upstream("uct_tcp_ep_pending_queue_dispatch")
    private void pendingQueueDispatch() {
        Loop loop = iface.sim.loop();
        while (!pendingQ.isEmpty() && get(TX_BUF) == 0) {
            loop.lap();
            long request = pendingQ.pull();
            UcsStatus status = sendPending(request);
            if (status != UcsStatus.OK && iface.version.has(UcpFix.UCT_PENDING_DISPATCH_SPIN)) {
                pendingQ.pushHead(request);
                break;
            } else if (status == UcsStatus.NO_RESOURCE) {
                pendingQ.pushHead(request);
            }
        }
        if (get(TX_BUF) == 0 && (!iface.version.has(UcpFix.TCP_DISPATCH_KEEPS_WATCHING) || pendingQ.isEmpty())) {
            clearBits(FLAGS, EVWRITE);
        }
    }

    @Upstream(value = "uct_tcp_cm_change_conn_state", file = "src/uct/tcp/tcp_cm.c")
    private void changeConnState(int state) {
        if (get(CONN_STATE) == WAITING_ACK) {
            iface.outstanding.add(-1);
        }
        set(CONN_STATE, state);
        if (state == CONNECTED) {
            pendingQueueDispatch();
        }
    }

    @Upstream("uct_tcp_ep_check_tx_res")
    private UcsStatus checkTxRes() {
        if (get(CONN_STATE) == CONNECTED && get(TX_BUF) == 0 && !mustWaitItsTurn()) {
            return UcsStatus.OK;
        } else if (get(CONN_STATE) == CLOSED) {
            return UcsStatus.CONNECTION_RESET;
        }
        setBits(FLAGS, EVWRITE);
        return UcsStatus.NO_RESOURCE;
    }

    @Upstream("uct_tcp_ep_am_prepare")
    private UcsStatus amPrepare() {
        UcsStatus status = checkTxRes();
        if (status != UcsStatus.OK) {
            return status;
        }
        long buffer = iface.txMpoolGet();
        if (buffer == 0) {
            return UcsStatus.NO_RESOURCE;
        }
        set(TX_BUF, buffer);
        setBits(FLAGS, NEED_FLUSH);
        return UcsStatus.OK;
    }

    @Upstream("uct_tcp_ep_am_send")
    private UcsStatus amSend(long sequenceNumber) {
        set(TX_BUF_SN, sequenceNumber);
        startCounting(UNSENT);
        return send();
    }

    @Upstream("uct_tcp_ep_send")
    private UcsStatus send() {
        if (socket.isBroken()) {
            handleDisconnected();
            return UcsStatus.ENDPOINT_TIMEOUT;
        }
        if (hasRoom()) {
            socket.transmit(get(TX_BUF_SN));
            stopCounting(UNSENT);
            iface.txMpoolPut(get(TX_BUF));
            set(TX_BUF, 0);
        } else {
            iface.sim.note(() -> "the socket of " + this + " is full, so the message keeps its send buffer");
            setBits(FLAGS, EVWRITE);
        }
        return UcsStatus.OK;
    }

    @Upstream("uct_tcp_ep_handle_disconnected")
    private void handleDisconnected() {
        iface.sim.note(() -> this + " finds its connection reset");
        if (iface.version.immediate()) {
            puts.purge(UcsStatus.CONNECTION_RESET);
        }
        stopCounting(PUT_TX_WAITING_ACK);
        stopCounting(UNSENT);
        setFailed();
    }

    @Upstream("uct_tcp_ep_set_failed")
    private void setFailed() {
        clearBits(FLAGS, EVWRITE);
        changeConnState(CLOSED);
        iface.callbacks.handleError(
                this,
                iface.version.has(UcpFix.TCP_REPORTS_RESET) ? UcsStatus.CONNECTION_RESET : UcsStatus.ENDPOINT_TIMEOUT);
    }

    private UcsStatus sendPending(long request) {
        if (!iface.version.has(UcpFix.TCP_KEEPS_PENDING_ORDER)) {
            return iface.callbacks.sendPending(request);
        }
        setBits(FLAGS, IN_PENDING);
        UcsStatus status = iface.callbacks.sendPending(request);
        clearBits(FLAGS, IN_PENDING);
        return status;
    }

    private boolean mustWaitItsTurn() {
        return iface.version.has(UcpFix.TCP_KEEPS_PENDING_ORDER) && !hasAny(FLAGS, IN_PENDING) && !pendingQ.isEmpty();
    }

    private boolean hasRoom() {
        return socket.messagesInFlight() < iface.config.sendQueue();
    }
}
