package epsim.reports.internal.result;

/**
 * A file that a report carries, so that its reader needs nothing from the author's disk.
 *
 * @param name without a folder
 * @param command a shell command that uses the file from the current folder
 */
public record Attachment(Kind kind, String name, String content, String command) {
    /** What the file is. */
    public enum Kind {
        SAVED_FAILURE,
        MINIMAL_SCENARIO
    }
}
