package epsim.models.internal.libfabric.tcp;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A passive endpoint. It accepts a socket and reads its connection request in one step. */
public final class PassiveEp extends Pointer implements PollTarget {
    private static final Struct PEP = Struct.named("pep");
    private static final Field LISTENING = PEP.field("state");

    private final Port port;
    private final LongConsumer onRequest;

    private PassiveEp(Heap heap, long address, Port port, LongConsumer onRequest) {
        super(heap, address);
        this.port = port;
        this.onRequest = onRequest;
        heap.attach(address, this);
    }

    /** {@code fi_passive_ep} for one that reports to {@code eq}. Null if memory is short. */
    public static @Nullable PassiveEp create(Heap heap, String name, Port port, TcpEq eq) {
        return create(heap, name, port, eq::writeRequest);
    }

    static @Nullable PassiveEp create(Heap heap, String name, Port port, LongConsumer onRequest) {
        return Allocation.create(
                heap, PEP, name, "fi_passive_ep", address -> new PassiveEp(heap, address, port, onRequest));
    }

    boolean isListening() {
        return get(LISTENING) != 0;
    }

    int listenOn(PollSet descriptors) {
        int result = isListening() ? Errno.EINVAL.result() : port.listen();
        if (result == 0) {
            set(LISTENING, 1);
            descriptors.watch(port, new PollSet.Event(address(), true, false));
        }
        return result;
    }

    void leave(PollSet descriptors) {
        descriptors.remove(port);
    }

    public void close() {
        port.stopListening();
        heap.free(address());
    }

    @Override
    public void onReady(PollSet.Event event) {
        get(LISTENING);
        Socket socket = port.accept();
        if (socket != null) {
            long handle = heap.global(8, "conn_handle");
            heap.attach(handle, socket);
            onRequest.accept(handle);
        }
    }
}
