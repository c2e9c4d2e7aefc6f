package epsim.reports.internal.story;

/**
 * One statement of a story.
 *
 * @param index the trace entry that it tells
 * @param nested whether it happens inside an API call or a device event
 */
public record Row(int index, int step, String actor, String text, boolean nested, Weight weight) {
    /** How much a row matters. A story that is too long loses the lightest rows first. */
    public enum Weight {
        /** Locks, allocations, list changes and switches that have no part in the failure. */
        DETAIL,
        /** A device event about other objects than those of the failure, or what follows a failure that lets the run go on. */
        TRAFFIC,
        /** A call or note of a thread that has no part in the failure. */
        BYSTANDER,
        /** A call or note of a thread that has. */
        CONTEXT,
        /** A note or device event about an object of the failure. */
        RELATED,
        /** A fault, a part of the failure, or the call in which one happens. */
        ESSENTIAL
    }

    Row withText(String text) {
        return new Row(index, step, actor, text, nested, weight);
    }

    Row withWeight(Weight weight) {
        return new Row(index, step, actor, text, nested, weight);
    }
}
