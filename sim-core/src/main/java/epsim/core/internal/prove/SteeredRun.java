package epsim.core.internal.prove;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import epsim.core.Outcome;
import epsim.core.internal.run.SimulatedRun;
import epsim.core.internal.schedule.Actor;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.EventActor;
import epsim.core.internal.schedule.Ready;
import epsim.core.internal.schedule.SwitchPoint;
import epsim.core.internal.schedule.ThreadActor;
import epsim.core.internal.state.Mix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steers one run: along the path to a branch, then on to the end, adding what it meets to the tree. */
final class SteeredRun implements Chooser {
    /** The bookkeeping grows with the square of a run's length, and no search of longer runs would ever finish. */
    private static final int LONGEST_PATH = 20_000;

    /** How a run ended. */
    enum Ending {
        COMPLETE,
        /** Stopped, because other runs cover the rest. */
        COVERED,
        TOO_LONG
    }

    final FootprintListener listener;
    private final Round round;
    private final Agenda agenda;
    private final List<SearchStep> path = new ArrayList<>();
    private final int prefix;
    private final Races races;
    private final Visited.Visitor visitor = new Visited.Visitor();

    /**
     * Whether a run must go on while an access of its past could still turn out to race. Otherwise it is enough to
     * {@linkplain #findRacesWithAlternatives compare the steps of each state}, which finds races but makes no report of them.
     */
    private final boolean needsRacesInRuns;

    /** By an actor's serial: the depth of its last step, or else of the step that let it take its first. */
    private final List<Integer> lastCause = new ArrayList<>();

    /** What the next new step is to be, and then what the running one is. */
    private Branch branch;

    private final List<Integer> values = new ArrayList<>();
    private final List<Integer> optionCounts = new ArrayList<>();
    private int depth;
    private @Nullable Actor actor;
    private @Nullable ThreadActor thread;
    private boolean isBarrier;
    private boolean stepIsOpen = true;
    private boolean endsRun;
    private int preemptions;
    private Ending ending = Ending.COMPLETE;
    private @Nullable SimulatedRun run;

    SteeredRun(Round round, Branch branch, boolean reportsRaces) {
        this.round = round;
        this.branch = branch;
        agenda = round.agenda();
        for (SearchStep step = branch.node().parent; step != null; step = step.from().parent) {
            path.add(step);
        }
        Collections.reverse(path);
        prefix = path.size();
        races = new Races(agenda, path);
        listener = new FootprintListener(round.contended(), reportsRaces, prefix > 0);
        // With no preemption at all, a race adds no place to switch.
        needsRacesInRuns =
                round.reducesOrders() ? reportsRaces && round.contended().hasRaces() : reportsRaces || mayPreempt();
    }

    void steer(SimulatedRun steered) {
        run = steered;
        listener.followsAllOthers = steered::followsAllOthers;
        listener.identities = steered::identityOf;
    }

    @Override
    public void created(Actor created) {
        listener.state.created(created);
        lastCause.add(actor == null ? -1 : depth);
        if (actor == null) {
            actor = created;
            thread = (ThreadActor) created;
        } else {
            listener.step.becomeNoticeable();
        }
    }

    @Override
    public int choose(Question question, String name, int options) {
        List<Integer> given = depth < prefix ? path.get(depth).values() : branch.values();
        int option = values.size() < given.size() ? given.get(values.size()) : 0;
        values.add(option);
        optionCounts.add(options);
        listener.state.learn(option);
        return option;
    }

    @Override
    public @Nullable Actor pick(Ready ready, Actor previous) {
        if (previous instanceof ThreadActor task && listener.step.isNew() && round.reducesOrders()) {
            task.awaitedLockId().ifPresent(lock -> round.lessons().lockOrder().add(listener.step.heldLocks(), lock));
        }
        if (previous instanceof ThreadActor task && goesOn(task)) {
            listener.step.passSwitchPoint();
            listener.state.switchTo(task);
            return task;
        }
        if (previous instanceof ThreadActor task && task.isIdle()) {
            round.lessons().polls().set(true);
        }
        SearchStep last = closeStep();
        if (previous instanceof EventActor event && event.group != null) {
            handOnWithinGroup(event, ready);
        }
        depth++;
        Actor next = depth <= prefix
                ? find(ready, depth < prefix ? path.get(depth).actor() : branch.actor())
                : extend(last, ready);
        if (next != null) {
            openStep(next);
        }
        return next;
    }

    /** Whether the step goes on past this switch point. */
    private boolean goesOn(ThreadActor task) {
        if (!task.isReady() || task.isJoining() || listener.step.isNoticeable() || isAtContendedAccess(task)) {
            return false;
        }
        if (!round.reducesOrders() && mayPreempt()) {
            // A thread that is preempted with a lock makes others block, and those switches cost no preemption.
            return task.point() == SwitchPoint.ACCESS
                    && !(round.scope().maxPreemptions().isPresent() && listener.step.hasLocked());
        }
        OptionalLong lock = task.awaitedLockId();
        return !isBarrier
                && !task.isIdle()
                && !(lock.isPresent() && round.contended().locksOnCycles().contains(lock.getAsLong()));
    }

    private boolean isAtContendedAccess(ThreadActor task) {
        return task.point() == SwitchPoint.ACCESS && round.contended().includes(task.target());
    }

    /** Once the run is over. */
    Ending finish(Outcome outcome) {
        checkState(depth >= prefix, "the model did not repeat an earlier run: it must depend on nothing but its run");
        if (stepIsOpen) {
            // Whoever could still have stepped was cut off by the end of the run.
            endsRun = true;
            agenda.tryAll(closeStep().from());
        }
        if (round.reducesOrders()) {
            requireNonNull(run)
                    .lockWaiters()
                    .forEach((waiter, lock) ->
                            races.orderWaiter(waiter.id, lock, List.of(lastCause.get(waiter.serial))));
        }
        visitor.finished = true;
        return outcome.hitStepLimit() ? Ending.TOO_LONG : ending;
    }

    private void openStep(Actor next) {
        preemptions += preempts(next) ? 1 : 0;
        actor = next;
        thread = next instanceof ThreadActor task ? task : thread;
        isBarrier = listener.sawQuiescence && !next.isFault();
        listener.sawQuiescence = false;
        listener.sawRedundantLap = false;
        listener.joined.clear();
        listener.step.begin(next, depth >= prefix);
        if (next instanceof ThreadActor task && isAtContendedAccess(task)) {
            listener.step.becomeNoticeable();
        }
        listener.state.switchTo(next);
        values.clear();
        optionCounts.clear();
        stepIsOpen = true;
    }

    private SearchStep closeStep() {
        Actor stepped = requireNonNull(actor);
        stepIsOpen = false;
        if (depth >= prefix) {
            path.add(addToTree(stepped));
            round.lessons().conflicts().add(listener.step);
        }
        lastCause.set(stepped.serial, depth);
        return path.get(depth);
    }

    private SearchStep addToTree(Actor stepped) {
        Footprint footprint = listener.footprint.build(isBarrier);
        List<Integer> causes = new ArrayList<>(List.of(lastCause.get(stepped.serial)));
        listener.joined.forEach(joined -> causes.add(lastCause.get(joined)));
        BitSet before = round.reducesOrders() ? races.order(stepped.id, footprint, causes) : new BitSet(0);
        SearchNode node = branch.node();
        SearchStep step = new SearchStep(
                node,
                stepped.id,
                stepped.isFault(),
                List.copyOf(values),
                footprint,
                List.copyOf(listener.step.heapAccesses),
                before);
        if (round.reducesOrders() && !needsRacesInRuns) {
            findRacesWithAlternatives(step);
        }
        for (int i = branch.values().size(); i < values.size(); i++) {
            for (int option = 1; option < optionCounts.get(i); option++) {
                List<Integer> other = ImmutableList.<Integer>builder()
                        .addAll(values.subList(0, i))
                        .add(option)
                        .build();
                agenda.add(new Branch(node, stepped.id, other, branch.earlierSiblings()));
            }
        }
        if (branch.values().isEmpty()) {
            agenda.took(step, round.reducesOrders() && !endsRun && footprint.isEmpty() && values.isEmpty());
        }
        if (!round.reducesOrders()) {
            agenda.tryAll(node);
        } else if (isBarrier && path.stream().anyMatch(SearchStep::isFault)) {
            // Unlike every other step, a fault can also wait until after a barrier.
            agenda.tryAllOnPath(node);
        }
        return step;
    }

    /**
     * A run that stops at a visited state may leave a race unseen. But a step ends as soon as others can notice it, so for
     * the first race of any run there is a state in which both accesses are in their threads' next steps.
     */
    private void findRacesWithAlternatives(SearchStep step) {
        for (SearchStep other : agenda.alternativesTo(step)) {
            if (other.actor() != step.actor()) {
                for (HeapAccess own : step.heapAccesses()) {
                    for (HeapAccess theirs : other.heapAccesses()) {
                        if (own.racesWith(theirs)) {
                            listener.raced(theirs.field(), own.field());
                        }
                    }
                }
            }
        }
    }

    /** Makes a node for the present state and picks its first actor, unless the rest of the run is covered. */
    private @Nullable Actor extend(SearchStep last, Ready ready) {
        List<Actor> candidates = candidates(ready);
        long[] ids = new long[candidates.size()];
        Arrays.setAll(ids, i -> candidates.get(i).id);
        SearchNode node = new SearchNode(last, ids, stillAsleep(last, ids), round.cachesStates() ? stateHash() : 0);
        for (long earlier : last.from().candidates) {
            if (earlier != last.actor() && !node.offers(earlier)) {
                // The last step disabled it, so it will show no race in this run.
                agenda.tryOneOf(last.from(), List.of(earlier));
            }
        }
        List<Actor> awake = candidates.stream()
                .filter(candidate -> !node.isAsleep(candidate.id))
                .toList();
        if (awake.isEmpty()) {
            return stop(Ending.COVERED);
        }
        if ((round.reducesOrders() && listener.sawRedundantLap) || wasVisited(node, candidates)) {
            agenda.tryAllOnPath(last.from());
            return stop(Ending.COVERED);
        }
        if (depth >= LONGEST_PATH) {
            return stop(Ending.TOO_LONG);
        }
        Actor next = preferred(awake);
        node.chosen.add(next.id);
        node.handedOut = 1;
        branch = new Branch(node, next.id, List.of(), List.of());
        return next;
    }

    private @Nullable Actor stop(Ending why) {
        ending = why;
        return null;
    }

    /**
     * Events go first. An event that was tried first sleeps through all the independent steps of a thread at no cost,
     * whereas the other way round each of those steps would start a run that only finds the thread asleep.
     */
    private Actor preferred(List<Actor> awake) {
        return awake.stream()
                .filter(candidate -> candidate instanceof EventActor)
                .findFirst()
                .orElse(awake.contains(thread) ? requireNonNull(thread) : awake.get(0));
    }

    private List<Actor> candidates(Ready ready) {
        List<Actor> candidates = new ArrayList<>();
        List<Object> groups = new ArrayList<>(0);
        boolean mayPreempt = mayPreempt();
        for (Actor each : ready.all()) {
            Object group = each instanceof EventActor event && round.scope().reduction() != Reduction.NONE
                    ? event.group
                    : null;
            if ((mayPreempt || !preempts(each)) && !groups.contains(group)) {
                candidates.add(each);
            }
            if (group != null) {
                groups.add(group);
            }
        }
        return candidates;
    }

    /** Only the oldest event of a group is a candidate, so the next one comes after it. */
    private void handOnWithinGroup(EventActor happened, Ready ready) {
        for (Actor each : ready.all()) {
            if (each instanceof EventActor next && Objects.equals(next.group, happened.group)) {
                lastCause.set(next.serial, depth);
                return;
            }
        }
    }

    private List<SearchStep> stillAsleep(SearchStep last, long[] candidates) {
        if (!round.reducesOrders()) {
            return List.of();
        }
        return Stream.concat(last.from().asleep.stream(), branch.earlierSiblings().stream())
                .filter(step -> step.canSleep()
                        && Longs.contains(candidates, step.actor())
                        && !step.footprint().conflictsWith(last.footprint()))
                .toList();
    }

    private long stateHash() {
        long hash = listener.state.value();
        return round.scope().maxPreemptions().isEmpty()
                ? hash
                : Mix.of(Mix.of(hash, preemptions), requireNonNull(thread).id);
    }

    private boolean wasVisited(SearchNode node, List<Actor> candidates) {
        SimulatedRun steered = requireNonNull(run);
        if (!round.cachesStates() || steered.hasTimers() || (needsRacesInRuns && steered.mayYetRace())) {
            return false;
        }
        for (SearchStep step : path) {
            if (step.from().stateHash == node.stateHash) {
                // A cycle: the run has to go on, for the loop to be proven endless.
                return false;
            }
        }
        List<Long> asleep = candidates.stream()
                .filter(each -> node.isAsleep(each.id))
                .map(StateHash::keyOf)
                .toList();
        return round.visited().covers(node.stateHash, asleep, visitor) && round.stopsAtVisitedStates();
    }

    private boolean mayPreempt() {
        return preemptions < round.scope().maxPreemptions().orElse(Integer.MAX_VALUE);
    }

    private boolean preempts(Actor next) {
        return next instanceof ThreadActor && thread != null && next != thread && thread.isReady();
    }

    private static Actor find(Ready ready, long id) {
        for (int i = 0; i < ready.size(); i++) {
            if (ready.get(i).id == id) {
                return ready.get(i);
            }
        }
        throw new IllegalStateException(
                "the model did not repeat an earlier run: it must depend on nothing but its run");
    }
}
