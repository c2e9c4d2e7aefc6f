package epsim.reports.internal.html;

import com.google.common.collect.Lists;
import epsim.reports.internal.story.Row;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Chooses the rows of a run that is too long for a page. */
final class Excerpt {
    /** How many rows are kept on each side of a landmark, and at each end of the run. */
    private static final int NEIGHBOURS = 1_000;

    private final List<Row> rows;
    private final BitSet kept = new BitSet();

    private Excerpt(List<Row> rows) {
        this.rows = rows;
    }

    /** The indices of the trace entries whose rows are kept. {@code story} and {@code landmarks} are indices too. */
    static BitSet of(List<Row> rows, List<Integer> story, Collection<Integer> landmarks) {
        Excerpt excerpt = new Excerpt(rows);
        excerpt.keepAround(0);
        excerpt.keepAround(rows.size());
        List<Integer> indices = Lists.transform(rows, Row::index);
        landmarks.forEach(index -> excerpt.keepAround(Math.abs(Collections.binarySearch(indices, index))));
        // The story of a clean run is not cut, so it may be as long as the run.
        story.subList(Math.max(0, story.size() - NEIGHBOURS), story.size()).forEach(excerpt.kept::set);
        return excerpt.kept;
    }

    private void keepAround(int position) {
        rows.subList(Math.max(0, position - NEIGHBOURS), Math.min(rows.size(), position + NEIGHBOURS))
                .forEach(row -> kept.set(row.index()));
    }
}
