package epsim.upstream.internal.record.draft;

import java.util.Optional;

/** Where a scenario says more than was seen, or something else. */
public enum Remark {
    ORDER_KEPT("order kept as recorded", """
        'order kept as recorded' marks an order that libfabric's contract needs, and for which no join, condition, \
        semaphore or barrier was seen. If nothing else in the program gives it, such as an atomic flag, that is a bug \
        in the program.\
        """),
    COMPLETION_ASSUMED("reuses a context", """
        'reuses a context' marks an operation whose context had served an earlier one. The program is taken to have \
        waited for that one, in a way that cannot be seen.\
        """),
    MUTEX_ASSUMED("not seen in the program", """
        The mutex marked 'not seen in the program' keeps calls apart as the domain's threading level demands. They did \
        not overlap in this run. If the program has no lock of its own making for that, that is a bug in the program.\
        """),
    READERS_EXCLUDED("a read-write lock", """
        A read-write lock is written as a mutex, so its readers never overlap here.\
        """),
    MUTEXES_JOINED("stands for several locks", """
        A 'poll' holds one mutex, so the locks of one polling loop are written as one.\
        """),
    TAG_CHANGED("another tag, since nothing matched it", ""),
    EXTRA_MESSAGE("for a receive that could otherwise take another's message", ""),
    RECEIVES_IN_ORDER("posted in the recorded order", """
        Receives marked 'posted in the recorded order' compete for the same messages. In another order, one could wait \
        for a message that the peer sends only later.\
        """),
    ARRIVAL("until the message is there for a peek to find", ""),
    CLOSE_FAILED("failed in the recorded run", """
        The close marked 'failed in the recorded run' returned an error, although the program was done with that domain. \
        Here it must succeed.\
        """),
    NEVER_RETURNED("the process ended in this call", "");

    private final String comment;
    private final String explanation;

    Remark(String comment, String explanation) {
        this.comment = comment;
        this.explanation = explanation;
    }

    /** For the line of its step. */
    public String comment() {
        return comment;
    }

    /** For the top of the file, if the comment does not say enough. */
    public Optional<String> explanation() {
        return Optional.of(explanation).filter(text -> !text.isEmpty());
    }
}
