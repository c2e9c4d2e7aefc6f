package epsim.models.internal.libfabric.tcp.common;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.CoreProvider.HeapFid;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.PollTarget;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import epsim.models.internal.libfabric.util.Allocation;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A passive endpoint. */
public final class PassiveEp extends Pointer implements PollTarget, HeapFid {
    private static final Struct PEP = Struct.named("pep");
    private static final Field LISTENING = PEP.field("state");
    public static final Field PROGRESS = PEP.field("progress");
    static final Field EQ = PEP.field("eq");

    private final Port port;
    private final Consumer<Socket> onAccept;

    private PassiveEp(Heap heap, long address, Port port, Consumer<Socket> onAccept) {
        super(heap, address);
        this.port = port;
        this.onAccept = onAccept;
        heap.attach(address, this);
    }

    /** Null if memory is short. {@code onAccept} gets each socket that it accepts. */
    public static @Nullable PassiveEp create(Heap heap, String name, Port port, Consumer<Socket> onAccept) {
        return Allocation.create(
                heap, PEP, name, "fi_passive_ep", address -> new PassiveEp(heap, address, port, onAccept));
    }

    public boolean isListening() {
        return get(LISTENING) != 0;
    }

    public int listenOn(PollSet descriptors) {
        int result = isListening() ? Errno.EINVAL.result() : port.listen();
        if (result == 0) {
            set(LISTENING, 1);
            descriptors.watch(port, new PollSet.Event(address(), true, false));
        }
        return result;
    }

    public void leave(PollSet descriptors) {
        descriptors.remove(port);
    }

    @Override
    public int close() {
        port.stopListening();
        heap.free(address());
        return 0;
    }

    @Override
    public void onReady(PollSet.Event event) {
        get(LISTENING);
        Socket socket = port.accept();
        if (socket != null) {
            onAccept.accept(socket);
        }
    }
}
