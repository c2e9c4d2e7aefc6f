package epsim.core.internal.state;

import epsim.core.Frame;
import epsim.core.ScenarioStep;
import epsim.core.internal.trace.UpstreamStacks;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A simulated thread, as the interpreter of a scenario sees it. */
public interface ScriptedThread {
    /** Says which step it is in from now on; null between steps. {@code step} is evaluated only for a report. */
    void setStep(@Nullable Supplier<ScenarioStep> step);

    Optional<ScenarioStep> step();

    /** False if it is known to be in no loop that might be endless. */
    boolean mayBeInLoop();

    /** Says that it is in no such loop, which spares logging its accesses. One that goes on starts its proof afresh. */
    void leftLoops();

    /** The running stack, with this thread's step in the application's frames. */
    default List<Frame> currentStack() {
        return UpstreamStacks.current().stream()
                .map(frame -> frame.isApplication() ? new Frame(frame.function(), frame.file(), step()) : frame)
                .toList();
    }
}
