package epsim.triage.internal.logs;

/** Who wrote a piece of a log, as far as its prefixes say. A part that they do not give is empty. */
record LogAuthor(String rank, String process) {
    static final LogAuthor UNKNOWN = new LogAuthor("", "");

    /** Prefixes may be on only some lines, so two authors differ only in what both give. */
    boolean mayBe(LogAuthor other) {
        return agree(rank, other.rank) && agree(process, other.process);
    }

    /** This author, with the parts it lacks taken from the other. */
    LogAuthor completedBy(LogAuthor other) {
        return new LogAuthor(rank.isEmpty() ? other.rank : rank, process.isEmpty() ? other.process : process);
    }

    private static boolean agree(String one, String other) {
        return one.isEmpty() || other.isEmpty() || one.equals(other);
    }
}
