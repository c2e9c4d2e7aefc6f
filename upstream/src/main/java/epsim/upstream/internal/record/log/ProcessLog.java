package epsim.upstream.internal.record.log;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * All that was recorded of one process.
 *
 * @param version of its libfabric; empty if that does not say
 * @param entries in the order of their times
 * @param routines where the code of each thread begins, if the recorder saw it start
 * @param leftOut how many calls were past the recorder's budgets
 * @param cutShort whether the log ran out of room
 */
public record ProcessLog(
        long process,
        OptionalInt rank,
        String program,
        String version,
        List<Entry> entries,
        Map<Integer, Long> routines,
        List<Code> code,
        long leftOut,
        boolean cutShort) {
    /** Where a file's instructions were mapped. */
    public record Code(long start, long end, long base, String path) {}

    /** The log as if it had run out of room after so many entries. */
    public ProcessLog cutAfter(int length) {
        return new ProcessLog(
                process, rank, program, version, entries.subList(0, length), routines, code, leftOut, true);
    }
}
