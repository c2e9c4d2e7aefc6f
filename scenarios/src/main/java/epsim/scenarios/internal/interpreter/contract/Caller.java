package epsim.scenarios.internal.interpreter.contract;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Sim;
import epsim.scenarios.internal.language.Result;
import java.util.List;

/** A thread of the application, as much of it as the objects that it calls and the contract's monitors need. */
public class Caller {
    private final Sim sim;
    private final int index;
    private final List<String> threadNames;

    protected Caller(Sim sim, int index, List<String> threadNames) {
        this.sim = sim;
        this.index = index;
        this.threadNames = threadNames;
    }

    public final Sim sim() {
        return sim;
    }

    /** Its place among the threads of the run. */
    public final int index() {
        return index;
    }

    public final boolean isMain() {
        return index == 0;
    }

    public final String name() {
        return nameOf(index);
    }

    public final String nameOf(int thread) {
        return threadNames.get(thread);
    }

    public final int threadCount() {
        return threadNames.size();
    }

    /** What reports call an object of this thread. */
    public final String qualify(String object) {
        return isMain() ? object : name() + "." + object;
    }

    /** Tells of a call that failed, and returns its result. */
    @CanIgnoreReturnValue
    public final int noted(String function, int result) {
        if (result < 0) {
            sim.note(() -> function + " returns " + Result.spell(result));
        }
        return result;
    }
}
