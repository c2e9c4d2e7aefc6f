package epsim.triage.internal.logs;

/** Who wrote a piece of a log, as far as its prefixes say. A part that they do not give is empty. */
record Writer(String rank, String process) {
    static final Writer UNKNOWN = new Writer("", "");

    /** Prefixes may be on only some lines, so two writers differ only in what both give. */
    boolean mayBe(Writer other) {
        return agree(rank, other.rank) && agree(process, other.process);
    }

    /** This writer, with the parts it lacks taken from the other. */
    Writer completedBy(Writer other) {
        return new Writer(rank.isEmpty() ? other.rank : rank, process.isEmpty() ? other.process : process);
    }

    private static boolean agree(String one, String other) {
        return one.isEmpty() || other.isEmpty() || one.equals(other);
    }
}
