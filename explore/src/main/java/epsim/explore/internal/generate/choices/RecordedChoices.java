package epsim.explore.internal.generate.choices;

import epsim.core.internal.search.Prng;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** Choices that are written down as they are made, so that they can be edited and played again. */
public final class RecordedChoices implements Choices {
    private final Choices source;
    private final List<Integer> made = new ArrayList<>();

    public RecordedChoices(Choices source) {
        this.source = source;
    }

    public static RecordedChoices random(long seed) {
        return new RecordedChoices(new Prng(seed)::below);
    }

    /** Any list will do: an answer that is too high becomes the highest, and those past its end are zero. */
    public static RecordedChoices playing(List<Integer> answers) {
        Iterator<Integer> rest = answers.iterator();
        return new RecordedChoices(bound -> rest.hasNext() ? Math.min(rest.next(), bound - 1) : 0);
    }

    /** Plays old answers, with {@code dropped} of them at {@code from} replaced by {@code drawn} random ones. Past their end it draws. */
    public static RecordedChoices editing(List<Integer> answers, int from, int dropped, int drawn, Prng random) {
        PrimitiveIterator.OfInt asked = IntStream.iterate(0, index -> index + 1).iterator();
        return new RecordedChoices(bound -> {
            int index = asked.nextInt();
            int old = index < from ? index : index < from + drawn ? answers.size() : index - drawn + dropped;
            return old < answers.size() ? Math.min(answers.get(old), bound - 1) : random.below(bound);
        });
    }

    @Override
    public int below(int bound) {
        int answer = source.below(bound);
        made.add(answer);
        return answer;
    }

    /** Only whether it came true is written down, which leaves less to shrink. */
    @Override
    public boolean chance(int percent) {
        boolean answer = source.chance(percent);
        made.add(answer ? 99 : 0);
        return answer;
    }

    /** The answers so far, without the zeros at their end. */
    public List<Integer> answers() {
        int length = made.size();
        while (length > 0 && made.get(length - 1) == 0) {
            length--;
        }
        return List.copyOf(made.subList(0, length));
    }
}
