package epsim.upstream.internal.plan;

import epsim.formats.internal.text.Words;

/** One line of a plan. {@code plan.c}, which reads it, says what each kind and its number mean. */
record Move(Kind kind, String thread, int number, String text) {
    enum Kind {
        CALL,
        AGAIN,
        FINISH,
        RESUME,
        CHOOSE,
        STARVE,
        EVENT,
        TIMER,
        DIES,
        RESTARTS,
        ARM,
        SET
    }

    static Move ofNoThread(Kind kind, String text) {
        return new Move(kind, "-", 0, text);
    }

    static Move setting(String name, long value) {
        return ofNoThread(Kind.SET, name).withNumber((int) Math.min(value, Integer.MAX_VALUE));
    }

    Move withNumber(int other) {
        return new Move(kind, thread, other, text);
    }

    boolean isCallOf(String caller) {
        return (kind == Kind.CALL || kind == Kind.AGAIN) && thread.equals(caller);
    }

    String line() {
        return Words.keyword(kind) + "\t" + thread + "\t" + number + "\t" + text + "\n";
    }
}
