package epsim.explore.internal.generate;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.core.internal.search.Prng;
import epsim.explore.internal.generate.choices.RecordedChoices;
import java.util.List;

/**
 * The number of an application. A low number is simply the seed of its choices. A high one spells a root and up to four
 * variations of it, so an application that feedback arrived at is repeated from its number alone.
 */
public record Lineage(long number) {
    public static final int VARIATIONS = 127;

    private static final int VARIATION_BITS = 7;
    private static final int PATH_BITS = 4 * VARIATION_BITS;
    private static final long ROOTS = 1L << 25;
    private static final long VARIED = ROOTS << PATH_BITS;

    /** One in so many variations keeps the application. Its seeds differ, so it gets other schedules. */
    private static final int SAME_APPLICATION_ODDS = 6;

    private static final int LONGEST_EDIT = 6;

    /** An application that can be varied. Numbers that lie close together give different ones. */
    public static Lineage root(long near) {
        return new Lineage(Math.floorMod(near, ROOTS));
    }

    public boolean canBeVaried() {
        return isVaried() ? path() >>> (PATH_BITS - VARIATION_BITS) == 0 : number >= 0 && number < ROOTS;
    }

    /** {@code which} is from 1 to {@link #VARIATIONS}. */
    public Lineage variation(int which) {
        checkArgument(canBeVaried() && which >= 1 && which <= VARIATIONS, "%s has no variation %s", this, which);
        return withPath(path() << VARIATION_BITS | which);
    }

    public Generated generate(Applications applications) {
        if (path() == 0) {
            return applications.generate(RecordedChoices.random(number));
        }
        Generated parent = withPath(path() >>> VARIATION_BITS).generate(applications);
        Prng random = new Prng(number);
        if (random.oneIn(SAME_APPLICATION_ODDS)) {
            return parent;
        }
        List<Integer> old = parent.choices();
        int from = random.below(old.size() + 1);
        int length = 1 + random.below(LONGEST_EDIT);
        return applications.generate(
                switch (random.below(4)) {
                    case 0 -> RecordedChoices.editing(old, from, old.size(), 0, random);
                    case 1 -> RecordedChoices.editing(old, from, random.below(LONGEST_EDIT), length, random);
                    default -> RecordedChoices.editing(old, from, length, length, random);
                });
    }

    private boolean isVaried() {
        return number >= VARIED && number < 2 * VARIED;
    }

    private long path() {
        return isVaried() ? number & ((1L << PATH_BITS) - 1) : 0;
    }

    private Lineage withPath(long path) {
        long root = isVaried() ? (number - VARIED) >>> PATH_BITS : number;
        return new Lineage(path == 0 ? root : VARIED + (root << PATH_BITS) + path);
    }
}
