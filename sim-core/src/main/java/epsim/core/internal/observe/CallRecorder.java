package epsim.core.internal.observe;

import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.state.ListenerWithRaces;
import epsim.core.internal.state.Store;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import java.util.List;
import java.util.function.Supplier;

/** Writes only the calls and notes of a run. It walks no stack, which is most of what a whole trace costs. */
public final class CallRecorder extends ListenerWithRaces {
    private final Store store;
    private final Scheduler scheduler;
    private final List<Trace.Entry> entries;

    public CallRecorder(Store store, Scheduler scheduler, List<Trace.Entry> entries) {
        this.store = store;
        this.scheduler = scheduler;
        this.entries = entries;
    }

    @Override
    public void called(Supplier<String> text) {
        add(new TraceAction.Call(store.quietly(text), scheduler.findings().step()));
    }

    @Override
    public void noted(Supplier<String> text) {
        add(new TraceAction.Note(store.quietly(text)));
    }

    private void add(TraceAction action) {
        if (entries.size() < Trace.MOST_ENTRIES) {
            entries.add(new Trace.Entry(scheduler.steps(), scheduler.findings().actorName(), action, List.of()));
        }
    }
}
