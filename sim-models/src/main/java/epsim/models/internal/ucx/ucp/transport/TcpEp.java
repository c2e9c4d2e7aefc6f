package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Loop;
import epsim.core.Upstream;
import java.util.function.LongConsumer;

/** {@code uct_tcp_ep_t}. It holds at most one message that its socket has not taken; further requests are pending. */
@Upstream(file = TcpEp.FILE)
final class TcpEp extends TcpEpStruct implements Lane {
    static final String FILE = "src/uct/tcp/tcp_ep.c";

    private static final int CLOSED = 0;
    private static final int WAITING_ACK = 1;
    private static final int CONNECTED = 2;

    private static final long CONNECTION_REQUEST = -1;

    private final Connection socket;
    private final LinkedQueue pending;
    private final TcpPuts puts;

    TcpEp(TcpIface iface, long address, Connection socket) {
        super(iface, address);
        this.socket = socket;
        pending = new LinkedQueue(iface.sim, address, PENDING);
        puts = new TcpPuts(iface, address);
    }

    @Upstream(value = "uct_tcp_cm_conn_start", file = "src/uct/tcp/tcp_cm.c")
    void requestConnection() {
        socket.transmit(CONNECTION_REQUEST);
        set(STATE, WAITING_ACK);
        iface.outstanding.add(1);
    }

    @Override
    @Upstream("uct_tcp_ep_am_bcopy")
    public Status amBcopy() {
        Status status = prepare();
        return status == Status.OK ? startSend(Connection.UNACKNOWLEDGED) : status;
    }

    @Override
    @Upstream("uct_tcp_ep_put_zcopy")
    public Status putZcopy(long completion) {
        Status status = prepare();
        if (status == Status.OK) {
            status = startSend(puts.nextSequenceNumber());
        }
        if (status != Status.OK) {
            return status;
        }
        puts.countStarted();
        return puts.addCompletion(completion);
    }

    @Override
    @Upstream("uct_tcp_ep_flush")
    public Status flush(boolean cancel, long completion) {
        boolean remotely = iface.config.flushesRemotely();
        if (cancel) {
            if (remotely) {
                puts.purge(Status.CANCELED);
            } else {
                pendingPurge(dropped -> {});
            }
            return Status.OK;
        }
        Status status = checkResources();
        if (status == Status.NO_RESOURCE || (remotely && status != Status.OK)) {
            return status;
        }
        if (remotely && hasAny(FLAGS, NEEDS_FLUSH)) {
            // An empty put makes the peer acknowledge all that went before it.
            status = putZcopy(0);
            if (status.isError()) {
                return status;
            }
            clearBits(FLAGS, NEEDS_FLUSH);
        }
        return puts.areUnacknowledged() ? puts.addCompletion(completion) : Status.OK;
    }

    @Override
    @Upstream("uct_tcp_ep_pending_add")
    public boolean pendingAdd(long request) {
        if (checkResources() == Status.OK) {
            return false;
        }
        pending.push(request);
        return true;
    }

    @Override
    @Upstream("uct_tcp_ep_pending_purge")
    public void pendingPurge(LongConsumer callback) {
        pending.purge(callback);
    }

    @Override
    @Upstream("uct_tcp_ep_destroy")
    public void destroy() {
        iface.endpoints.removeIf(this::equals);
        if (iface.config.destroyCompletesPuts()) {
            puts.purge(Status.CANCELED);
        } else {
            puts.dropCompletions();
        }
        if (get(BUFFER) != 0) {
            iface.releaseBuffer(get(BUFFER));
        }
        changeState(CLOSED);
        Memtrack.free(heap, address());
    }

    boolean isReadable() {
        return socket.isReadable() && get(STATE) != CLOSED;
    }

    boolean isWritable() {
        return hasAny(FLAGS, WANTS_WRITE) && hasRoom();
    }

    @Upstream("uct_tcp_ep_progress_am_rx")
    void progressReceive() {
        Long acknowledged = socket.takeAcknowledgement();
        if (acknowledged == null) {
            handleDisconnected();
        }
        for (; acknowledged != null; acknowledged = socket.takeAcknowledgement()) {
            if (acknowledged == CONNECTION_REQUEST) {
                changeState(CONNECTED);
            } else {
                puts.handleAcknowledgement(acknowledged);
            }
        }
    }

    @Upstream("uct_tcp_ep_progress_data_tx")
    void progressSend() {
        if (get(STATE) != CONNECTED || (hasAny(FLAGS, UNSENT) && send() != Status.OK)) {
            return;
        }
        if (!pending.isEmpty()) {
            dispatchPending();
        } else if (get(BUFFER) == 0) {
            clearBits(FLAGS, WANTS_WRITE);
        }
    }

    /** The loop is the macro {@code uct_pending_queue_dispatch}. */
    @Upstream("uct_tcp_ep_pending_queue_dispatch")
    private void dispatchPending() {
        Loop loop = iface.sim.loop();
        while (!pending.isEmpty() && get(BUFFER) == 0) {
            loop.lap();
            long request = pending.pull();
            if (iface.callbacks.sendPending(request) == Status.NO_RESOURCE) {
                pending.pushHead(request);
                if (iface.config.dispatchStops()) {
                    break;
                }
            }
        }
        if (get(BUFFER) == 0) {
            clearBits(FLAGS, WANTS_WRITE);
        }
    }

    @Upstream(value = "uct_tcp_cm_change_conn_state", file = "src/uct/tcp/tcp_cm.c")
    private void changeState(int state) {
        if (get(STATE) == WAITING_ACK) {
            iface.outstanding.add(-1);
        }
        set(STATE, state);
        if (state == CONNECTED) {
            dispatchPending();
        }
    }

    @Upstream("uct_tcp_ep_check_tx_res")
    private Status checkResources() {
        if (get(STATE) == CONNECTED && get(BUFFER) == 0) {
            return Status.OK;
        } else if (get(STATE) == CLOSED) {
            return Status.CONNECTION_RESET;
        }
        setBits(FLAGS, WANTS_WRITE);
        return Status.NO_RESOURCE;
    }

    @Upstream("uct_tcp_ep_am_prepare")
    private Status prepare() {
        Status status = checkResources();
        if (status != Status.OK) {
            return status;
        }
        long buffer = iface.takeBuffer();
        if (buffer == 0) {
            return Status.NO_RESOURCE;
        }
        set(BUFFER, buffer);
        setBits(FLAGS, NEEDS_FLUSH);
        return Status.OK;
    }

    @Upstream("uct_tcp_ep_am_send")
    private Status startSend(long sequenceNumber) {
        set(BUFFER_SN, sequenceNumber);
        startCounting(UNSENT);
        return send();
    }

    @Upstream("uct_tcp_ep_send")
    private Status send() {
        if (socket.isBroken()) {
            handleDisconnected();
            return Status.ENDPOINT_TIMEOUT;
        }
        if (hasRoom()) {
            socket.transmit(get(BUFFER_SN));
            stopCounting(UNSENT);
            iface.releaseBuffer(get(BUFFER));
            set(BUFFER, 0);
        } else {
            iface.sim.note(() -> "the socket of " + this + " is full, so the message keeps its send buffer");
            setBits(FLAGS, WANTS_WRITE);
        }
        return Status.OK;
    }

    @Upstream("uct_tcp_ep_handle_disconnected")
    private void handleDisconnected() {
        iface.sim.note(() -> this + " finds its connection reset");
        if (iface.config.flushesRemotely()) {
            puts.purge(Status.CONNECTION_RESET);
        }
        stopCounting(WAITING_PUT_ACK);
        stopCounting(UNSENT);
        setFailed();
    }

    @Upstream("uct_tcp_ep_set_failed")
    private void setFailed() {
        clearBits(FLAGS, WANTS_WRITE);
        changeState(CLOSED);
        iface.callbacks.handleError(
                this, iface.config.flushesRemotely() ? Status.CONNECTION_RESET : Status.ENDPOINT_TIMEOUT);
    }

    private boolean hasRoom() {
        return socket.messagesInFlight() < iface.config.socketMessages();
    }
}
