package epsim.upstream.internal.record.draft;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Named;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Holding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A step whose names are not chosen yet, with its place in time and among the other threads' steps. */
public final class Draft {
    /** The thread of a peer's step. */
    static final int REMOTE = -1;

    public final int thread;

    /** The calls that led to it, innermost first. */
    public final List<Long> frames;

    /** What its keys name. */
    public final SetMultimap<Key<Name>, Named> names = LinkedHashMultimap.create();

    /** Steps of other threads that must have ended before it begins. */
    public final Set<Draft> after = new LinkedHashSet<>();

    /** Steps of other threads until whose end it polls. */
    public final Set<Draft> until = new LinkedHashSet<>();

    /** Operations that must have ended before it begins, and whose completions another thread reads. */
    public final Set<Operation> awaited = new LinkedHashSet<>();

    /** The mutexes that it holds, each with a number that stays the same for as long as the mutex is not let go. */
    public final SortedMap<Lock, Integer> mutexes = new TreeMap<>(Comparator.comparingInt(Lock::order));

    public final Set<Remark> remarks = EnumSet.noneOf(Remark.class);

    Step step;

    @Nullable
    Named makes;

    long begin;
    long end;
    int times = 1;

    /** For a peek that takes its message, the poll that lets the message arrive first. */
    @Nullable
    Draft lead;

    /** The objects, and addresses in them, that must be there while it runs. */
    final Set<Object> uses = new LinkedHashSet<>();

    /** Those that it makes, changes or ends. */
    final Set<Object> changes = new LinkedHashSet<>();

    /** The program's locks, as recorded. */
    final List<Holding> held;

    /** The operations that it posts, or whose completions it reads. */
    final List<Operation> operations = new ArrayList<>();

    /** How many steps of its thread have ended once it has. */
    int position;

    /** For each thread, how many of its steps have surely ended when this one begins, and when it ends. */
    Map<Integer, Integer> atBegin = Map.of();

    Map<Integer, Integer> atEnd = Map.of();

    Draft(Step step, Entry call) {
        this(step, call.thread(), call.begin(), call.end(), call.frames(), call.locks());
    }

    Draft(Step step, int thread, long begin, long end, List<Long> frames, List<Holding> held) {
        this.step = step;
        this.thread = thread;
        this.begin = begin;
        this.end = end;
        this.frames = frames;
        this.held = held;
    }

    /** Without any key that holds a name. */
    public Step step() {
        return step;
    }

    public Optional<Named> makes() {
        return Optional.ofNullable(makes);
    }

    /** How often it is done in a row. */
    public int times() {
        return times;
    }

    public boolean is(StepKind kind) {
        return step.kind() == kind;
    }

    /** Whether it needs no other thread and no peer's step to come to its end. */
    public boolean endsByItself() {
        return until.isEmpty()
                && !step.has(Keys.REMOTE_WRITES)
                && operations.stream().noneMatch(Operation::receives);
    }

    /** Whether something must be waited for before it. */
    public boolean waits() {
        return !after.isEmpty() || !awaited.isEmpty();
    }

    boolean follows(Draft other) {
        return atBegin.getOrDefault(other.thread, 0) >= other.position;
    }

    boolean mayOverlap(Draft other) {
        return thread != other.thread && !follows(other) && !other.follows(this);
    }

    /** Names an object that it uses. */
    @CanIgnoreReturnValue
    Draft on(Key<Name> key, Thing thing) {
        names.put(key, thing);
        uses.add(thing);
        return this;
    }

    /** A claim goes by the name of its peek. */
    void name(Key<Name> key, Operation operation) {
        names.put(key, nameOf(operation));
    }

    public static Named nameOf(Operation operation) {
        return operation.peek == null ? operation : operation.peek;
    }
}
