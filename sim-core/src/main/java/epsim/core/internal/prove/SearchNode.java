package epsim.core.internal.prove;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A state in the search tree. Its changing fields are guarded by the {@link Agenda}. */
final class SearchNode {
    final @Nullable SearchStep parent;
    final int depth;

    /** The actors that can take a step here. */
    final long[] candidates;

    /** Steps that an earlier branch has already tried in this state, or in one that is as good. */
    final List<SearchStep> asleep;

    final long stateHash;

    /** The source set so far: the actors that have been tried here, or will be. */
    final List<Long> chosen = new ArrayList<>(2);

    /** The first step of each chosen actor that has been tried, in order. Each sleeps in the branches after its own. */
    final List<SearchStep> taken = new ArrayList<>(2);

    /** Every step that has been made here, with each of its options. */
    final List<SearchStep> made = new ArrayList<>(2);

    /** How many of the chosen actors have been handed to workers. */
    int handedOut;

    /** Whether no more actors need to be chosen. */
    boolean complete;

    /** Whether this node and all above it are complete. */
    boolean completeToRoot;

    SearchNode(@Nullable SearchStep parent, long[] candidates, List<SearchStep> asleep, long stateHash) {
        this.parent = parent;
        this.candidates = candidates;
        this.asleep = asleep;
        this.stateHash = stateHash;
        depth = parent == null ? 0 : parent.depth() + 1;
    }

    boolean offers(long actor) {
        return Longs.contains(candidates, actor);
    }

    boolean isAsleep(long actor) {
        for (SearchStep step : asleep) {
            if (step.actor() == actor) {
                return true;
            }
        }
        return false;
    }

    boolean covers(long actor) {
        return chosen.contains(actor) || isAsleep(actor);
    }
}
