package epsim.models.internal.libfabric.api;

import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Fid;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.Transfer;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A provider of MSG endpoints, as a provider that is layered on it calls it. These are the parts of libfabric's API that
 * scenarios do not use. A {@code create} method returns null if memory is short.
 */
public interface CoreProvider extends Fabric {
    /** {@code fi_getinfo}: an address for a layered endpoint, whose peers speak {@code protocol}. */
    LocalAddress getInfo(String name, PeerProtocol protocol);

    /** {@code fi_domain}. */
    @Nullable
    MsgDomain createDomain(String name, Domain.Attributes attributes, Endpoint.Type type);

    /** {@code fi_eq_open}. */
    @Nullable
    MsgEq createEq(String name);

    /** {@code fi_passive_ep} and {@code fi_pep_bind}. */
    @Nullable
    HeapFid createPassiveEp(String name, LocalAddress address, MsgEq eq);

    /** {@code fid->context} of the endpoint that an event names, which may have been closed since. */
    long contextOf(long fid);

    /** An object that its user keeps a pointer to. It is attached to the heap at its address. */
    interface HeapFid extends Fid {
        long address();
    }

    /** {@code fi_info.src_addr}. Only the core provider looks inside. */
    interface LocalAddress {}

    /** An endpoint that peers can send to. */
    interface Reachable {
        LocalAddress localAddress();
    }

    /** {@code fid_domain}. */
    interface MsgDomain extends Domain {
        /** {@code fi_cq_open}. */
        default @Nullable MsgCq createCq(String name, CompletionQueue.Attributes attributes) {
            return createCq(name, attributes, 0);
        }

        /** With {@code fi_cq_attr.size}, or 0 for the default. */
        @Nullable
        MsgCq createCq(String name, CompletionQueue.Attributes attributes, int size);

        /** {@code fi_endpoint}, to connect from, or to accept {@code request} with. */
        @Nullable
        MsgEp createEndpoint(String name, LocalAddress address, @Nullable PeerLink request);

        /** {@code fi_srx_context}. */
        @Nullable
        MsgSrx createSrx(String name);

        /** Whether a close would give {@code -FI_EBUSY}. */
        boolean isHeld();
    }

    /** {@code fid_ep} of type {@code FI_EP_MSG}. */
    interface MsgEp extends Endpoint, HeapFid {
        void setContext(long context);

        void bind(MsgSrx srx);

        /** The process id in the peer's connection data. */
        long remotePid();
    }

    /** A shared receive context: buffers that any of its MSG endpoints may fill. */
    interface MsgSrx extends HeapFid {
        int receive(Transfer transfer);

        /**
         * Posts many receives without the cost of each. When the context has no other, it asks {@code reserve} for the
         * next one, until that is empty. Call it before any connection exists.
         */
        void postReserve(Supplier<Optional<Transfer>> reserve);
    }

    /** A queue with a wait object. */
    interface MsgQueue extends HeapFid {
        /** Reads the {@code fid}, as any use of the object does first. */
        void touch();

        /** {@code fi_trywait}: whether the caller may block. */
        boolean trywait();

        /** Whether the descriptor of {@code FI_GETWAIT} is readable. It only reads tracked state. */
        boolean isReady();
    }

    /** {@code fid_cq}. */
    interface MsgCq extends CompletionQueue, MsgQueue {}

    /** {@code fid_eq}. */
    interface MsgEq extends EventQueue, MsgQueue {
        /** {@code fi_eq_read}, or {@code fi_eq_readerr} if {@code error} is set. */
        int readEntry(boolean error, boolean peek, Consumer<EqEntry> sink);

        int sread(boolean peek, Consumer<EqEntry> sink);

        void write(EqEntry.Kind kind, long fid, int error);

        /** {@code fi_listen}. Each request becomes an event whose {@code fid} has a {@link PeerLink} attached. */
        int listen(HeapFid pep);

        /** The part of a passive endpoint's close that takes it off this EQ. */
        void stopListening(HeapFid pep);
    }

    /** A connection to a peer. Until it is accepted, it is the {@code handle} of an {@code FI_CONNREQ}. */
    interface PeerLink {
        RemotePeer peer();

        /** The process id that the peer put in its request or answer. A restart changes it, and it is never 0. */
        long process();

        /** For a request, {@code fi_reject}. */
        void close();

        /** The peer will do {@code work} and then send {@code answer}, unless the connection ends first. */
        void answerLater(String work, PeerProtocol.Envelope answer);

        /** As {@link #answerLater}, where the peer's work is an RMA write of {@code memory}. */
        void writeLater(String work, RemoteAccess memory, PeerProtocol.Envelope answer);
    }
}
