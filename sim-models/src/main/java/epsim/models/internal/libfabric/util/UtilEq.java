package epsim.models.internal.libfabric.util;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.api.EqEntry.Kind;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.Slist;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** {@code util_eq}, with the events of connections. */
@Upstream(file = "prov/util/src/util_eq.c")
public abstract class UtilEq extends UtilObject implements EventQueue {
    private static final Struct EQ = UtilObject.extend("util_eq");
    private static final Field LOCK = EQ.field("lock");
    private static final Field LIST = EQ.field("list", Slist.SIZE);

    private static final Struct EVENT = Struct.named("util_event");
    private static final Field ENTRY = EVENT.field("entry");
    private static final Field KIND = EVENT.field("event");
    private static final Field ERR = EVENT.field("err");
    private static final Field FID = EVENT.field("fid");

    private static final ImmutableList<Kind> KINDS = ImmutableList.copyOf(Kind.values());

    private final OfiLock lock;
    private final Slist events;
    private final UtilWait wait;

    /** {@code ofi_eq_init}. */
    protected UtilEq(Sim sim, long address, String name, UtilVersion version) {
        super(sim, address, name);
        lock = version.plainLock(sim, name + ".lock", at(LOCK));
        events = new Slist(sim, at(LIST), ENTRY);
        wait = new UtilWait(
                sim, () -> readEntry(false, true, entry -> {}) != Errno.EAGAIN.result(), this::descriptorsReady);
    }

    /** Begins the layout of a provider's EQ. */
    public static Struct extend(String name) {
        return after(name, "util_eq", EQ.size());
    }

    /** The provider's {@code read}: it drives connections, then calls {@link #ofiEqRead}. */
    public abstract int readEntry(boolean error, boolean peek, Consumer<EqEntry> sink);

    /** Whether a descriptor that the provider added to the wait object is ready. It only reads tracked state. */
    protected abstract boolean descriptorsReady();

    @Override
    public final int read(Consumer<Event> sink) {
        return readEntry(false, false, entry -> sink.accept(toEvent(entry)));
    }

    @Override
    public final int read(Consumer<Event> sink, Consumer<PassiveEndpoint.Request> requests) {
        return readEntry(false, false, entry -> {
            if (entry.kind() == Kind.CONNREQ) {
                requests.accept(heap.attached(entry.fid(), PassiveEndpoint.Request.class));
            } else {
                sink.accept(toEvent(entry));
            }
        });
    }

    @Override
    @Upstream("ofi_eq_readerr")
    public final int readError(Consumer<Event> sink) {
        return readEntry(true, false, entry -> sink.accept(toEvent(entry)));
    }

    private Event toEvent(EqEntry entry) {
        Endpoint endpoint = heap.attached(entry.fid(), Endpoint.class);
        return switch (entry.kind()) {
            case CONNECTED -> new Connected(endpoint);
            case SHUTDOWN -> new Shutdown(endpoint);
            case ERROR -> new Failed(endpoint, Errno.of(entry.error()));
            case NOTIFY, CONNREQ -> throw new IllegalStateException("the reader has no place for " + entry.kind());
        };
    }

    @Upstream("ofi_eq_read")
    protected final int ofiEqRead(boolean error, boolean peek, Consumer<EqEntry> sink) {
        lock.lock();
        int result = Errno.EAGAIN.result();
        long event = events.first();
        if (event != 0) {
            // Freed memory may hold any kind. Readers ignore one that they do not know, as they do FI_NOTIFY.
            long number = heap.read(event, KIND);
            Kind kind = number >= 0 && number < KINDS.size() ? KINDS.get((int) number) : Kind.NOTIFY;
            if ((kind == Kind.ERROR) == error) {
                sink.accept(new EqEntry(kind, heap.read(event, FID), (int) heap.read(event, ERR)));
                if (!peek) {
                    heap.free(events.removeHead());
                }
                result = 1;
            } else if (!error) {
                result = Errno.EAVAIL.result();
            }
        }
        lock.unlock();
        return result;
    }

    public boolean trywait() {
        return wait.fdTry();
    }

    protected final boolean hasNoEvent() {
        lock.lock();
        boolean isEmpty = events.isEmpty();
        lock.unlock();
        return isEmpty;
    }

    protected final void resetSignal() {
        wait.reset();
    }

    public final boolean isReady() {
        return wait.isReady();
    }

    /** Blocks until there is an event or an error entry. */
    @Upstream("ofi_eq_sread")
    public final int sread(boolean peek, Consumer<EqEntry> sink) {
        Loop loop = sim.pollingLoop();
        while (true) {
            loop.lap();
            int result = readEntry(false, peek, sink);
            if (result != Errno.EAGAIN.result()) {
                return result;
            }
            wait.run(null);
        }
    }

    @Upstream("ofi_eq_write")
    public final void write(Kind kind, long fid, int error) {
        long event = heap.calloc(EVENT.size(), "util_event");
        heap.write(event, KIND, KINDS.indexOf(kind));
        heap.write(event, FID, fid);
        heap.write(event, ERR, error);
        lock.lock();
        events.insertTail(event);
        lock.unlock();
        wait.signal();
    }

    @Upstream("ofi_eq_remove_fid_events")
    public final void removeFidEvents(long fid) {
        removeEvents(each -> each == fid);
    }

    /** Frees the events about each {@code fid} that matches. */
    public final void removeEvents(LongPredicate matches) {
        lock.lock();
        long event;
        while ((event = events.removeFirstMatch(item -> matches.test(heap.read(item, FID)))) != 0) {
            heap.free(event);
        }
        lock.unlock();
    }

    /** Returns {@code -FI_EBUSY} while an endpoint is bound. */
    @Upstream("ofi_eq_cleanup")
    protected final int ofiEqCleanup() {
        if (isHeld()) {
            return Errno.EBUSY.result();
        }
        while (!events.isEmpty()) {
            heap.free(events.removeHead());
        }
        lock.destroy();
        return 0;
    }
}
