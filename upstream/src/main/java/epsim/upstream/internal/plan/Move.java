package epsim.upstream.internal.plan;

import epsim.formats.internal.text.Words;

/**
 * One line of a plan, as {@code plan.c} reads it.
 *
 * @param number the option of a choice, or the switch point of its call at which the thread stops; 0 for none
 */
record Move(Kind kind, String thread, int number, String text) {
    enum Kind {
        CALL,
        RESUME,
        CHOOSE,
        EVENT,
        DIES,
        RESTARTS,
        ARM
    }

    static Move ofDevice(Kind kind, String text) {
        return new Move(kind, "-", 0, text);
    }

    Move withNumber(int other) {
        return new Move(kind, thread, other, text);
    }

    boolean isPoll() {
        return text.matches("fi_(cq_s?|eq_)read.*");
    }

    String line() {
        return Words.keyword(kind) + "\t" + thread + "\t" + number + "\t" + text + "\n";
    }
}
