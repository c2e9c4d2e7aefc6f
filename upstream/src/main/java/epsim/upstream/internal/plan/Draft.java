package epsim.upstream.internal.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A move while its plan is being written. Later entries of the trace still add moves around it, and may stop it. */
final class Draft {
    final Move move;
    /** Faults that strike during it, and must be armed first. */
    final List<String> faults = new ArrayList<>();
    /** For a call, the stacks of its allocations that fail. */
    final List<List<String>> failingAllocations = new ArrayList<>();

    @Nullable
    Stopped stopped;

    boolean finishesStep;

    /** As {@link Stop}; {@code call} is the move that began the call. */
    record Stopped(Draft call, List<Stop.LockOperation> before, List<String> stack, boolean isDecisive) {}

    Draft(Move move) {
        this.move = move;
    }

    static Plan toPlan(List<Draft> drafts, SymbolTable symbols) {
        List<Move> moves = new ArrayList<>();
        List<Guess> guesses = new ArrayList<>();
        Map<Draft, Integer> lines = new HashMap<>();
        for (Draft draft : drafts) {
            Move move = draft.move;
            draft.faults.forEach(fault -> moves.add(Move.ofNoThread(Move.Kind.ARM, fault)));
            for (List<String> stack : draft.failingAllocations) {
                guesses.add(new FailingAllocation(moves.size(), stack));
                moves.add(new Move(Move.Kind.STARVE, move.thread(), 0, move.text()));
            }
            lines.put(draft, moves.size() + 1);
            Stopped stopped = draft.stopped;
            if (stopped == null) {
                moves.add(move);
            } else {
                Stop stop = new Stop(
                        moves.size(),
                        lines.getOrDefault(stopped.call(), 0),
                        stopped.before(),
                        stopped.stack(),
                        stopped.isDecisive());
                guesses.add(stop);
                moves.add(move.withNumber(stop.byCounting(List.of())));
            }
            if (draft.finishesStep) {
                moves.add(new Move(Move.Kind.FINISH, move.thread(), 0, move.text()));
            }
        }
        return new Plan(moves, guesses, symbols);
    }
}
