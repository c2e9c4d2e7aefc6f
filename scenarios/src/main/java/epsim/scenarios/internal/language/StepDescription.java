package epsim.scenarios.internal.language;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.models.fabric.Fabric.Feature;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What {@link StepKind} says about one step. It is completed where it is declared, and never changes after that. */
final class StepDescription {
    /** Where a file may have the step. */
    enum Section {
        /** The setup, the threads and the teardown. */
        LOCAL,
        PEERS,
        FAULTS
    }

    final String keyword;
    final String summary;

    /** In the order in which errors and the schema list them. The value of the first may stand alone. */
    final List<Key<?>> keys;

    /** The same keys, in the order in which they are written and checked. */
    List<Key<?>> writtenKeys;

    Set<Section> sections = EnumSet.of(Section.LOCAL);
    boolean hasResult;
    boolean mayFail;
    final Set<Feature> features = EnumSet.noneOf(Feature.class);
    final List<List<Key<?>>> dispensable = new ArrayList<>();

    private StepDescription(String keyword, String summary, List<Key<?>> keys) {
        this.keyword = keyword;
        this.summary = summary;
        this.keys = keys;
        writtenKeys = keys;
    }

    /** A step that has no result. */
    static StepDescription plain(String keyword, String summary, Key<?>... keys) {
        return new StepDescription(keyword, summary, List.of(keys));
    }

    /** A step that has a result, which must be {@code ok} unless the step states another or a fault may strike. */
    static StepDescription call(String keyword, String summary, Key<?>... keys) {
        StepDescription call = plain(keyword, summary, keys);
        call.hasResult = true;
        return call;
    }

    /** A call that posts operations, with the keys that all such calls have. A key for the peer comes first. */
    static StepDescription transfer(String keyword, String summary, Key<?>... particular) {
        List<Key<?>> keys = Lists.newArrayList(Keys.ENDPOINT, Keys.SIZE, Keys.COUNT, Keys.BUFFER, Keys.OPERATION_NAME);
        List<Key<?>> written = new ArrayList<>(keys);
        keys.addAll(1, List.of(particular));
        for (Key<?> key : particular) {
            written.add(written.indexOf(key.referent().isPresent() ? Keys.SIZE : Keys.BUFFER), key);
        }
        StepDescription transfer = call(keyword, summary, keys.toArray(Key<?>[]::new));
        transfer.writtenKeys = List.copyOf(written);
        return transfer.simplerWithout(Keys.VECTORED, Keys.OPERATION_NAME)
                .simplerWithout(Keys.VECTORED, Keys.TAG)
                .simplerWithout(Keys.INJECT)
                .simplerWithout(Keys.DATA)
                .simplerWithout(Keys.DELIVERY_COMPLETE);
    }

    @CanIgnoreReturnValue
    StepDescription in(Section... allowed) {
        sections = Set.of(allowed);
        return this;
    }

    /** An error is an ordinary result of this call. */
    @CanIgnoreReturnValue
    StepDescription mayFail() {
        mayFail = true;
        return this;
    }

    @CanIgnoreReturnValue
    StepDescription needs(Feature feature) {
        features.add(feature);
        return this;
    }

    /** Shrinking tries the step without these keys, all at once. */
    @CanIgnoreReturnValue
    StepDescription simplerWithout(Key<?>... together) {
        dispensable.add(List.of(together));
        return this;
    }
}
