package epsim.core.internal.observe;

import com.google.common.primitives.Ints;
import epsim.core.Field;
import epsim.core.internal.state.ListenerWithRaces;
import epsim.core.internal.state.Mix;
import java.util.BitSet;

/**
 * Marks the features that one run reaches, each as one bit of a hash table. They come from its accesses to the heap, so a
 * model needs no instrumenting.
 *
 * <ul>
 *   <li>A branch: one field is accessed straight after another.
 *   <li>A state: a field gets the value 0, 1, 2 or 3, or another. For a list's pointer, that tells empty from linked.
 *   <li>A conflict: two such branches of different actors come to the same word, and one writes.
 * </ul>
 */
public final class FeatureListener extends ListenerWithRaces {
    public static final int FEATURES = 1 << 18;

    private static final int SMALL_VALUES = 4;

    private final BitSet reached;
    private int actor;
    private int[] lastFieldByActor = new int[8];

    /** By location: the last branch that came to it, whose lowest bit says that it wrote, and that one's actor plus 1. */
    private int[] lastBranches = new int[1024];

    private int[] lastActors = new int[1024];

    public FeatureListener(BitSet reached) {
        this.reached = reached;
    }

    @Override
    public void stepBegins(int actorNumber) {
        actor = actorNumber;
        lastFieldByActor = Ints.ensureCapacity(lastFieldByActor, actor + 1, actor);
    }

    @Override
    public void accessed(int block, int location, long address, Field field, boolean write, long value) {
        super.accessed(block, location, address, field, write, value);
        int name = field.struct().hashCode() * 31 + field.name().hashCode();
        int branch = (lastFieldByActor[actor] * 1021 + name) << 1 | (write ? 1 : 0);
        lastFieldByActor[actor] = name;
        mark(0, branch);
        if (write) {
            boolean isSelf = value == (address & ~15L) || value == address - field.offset();
            mark(name, isSelf ? -1 : value >= 0 && value < SMALL_VALUES ? value : SMALL_VALUES);
        }
        if (location >= lastActors.length) {
            lastActors = Ints.ensureCapacity(lastActors, location + 1, location);
            lastBranches = Ints.ensureCapacity(lastBranches, location + 1, location);
        }
        if (lastActors[location] != 0
                && lastActors[location] != actor + 1
                && ((lastBranches[location] | branch) & 1) == 1) {
            mark(lastBranches[location], branch);
        }
        lastActors[location] = actor + 1;
        lastBranches[location] = branch;
    }

    private void mark(long one, long other) {
        reached.set((int) Mix.of(one, other) & (FEATURES - 1));
    }
}
