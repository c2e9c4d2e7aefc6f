package epsim.core;

/**
 * Something that a stuck thread waits for.
 *
 * @param what what it is and why it has not come: "a send whose peer has died". It tells one hang from another, so it
 *     names no object and is the same in every run that hangs in this way
 * @param fromAnotherThread whether it is up to another thread of the application, which is then the one to blame if it
 *     is stuck too
 */
public record Awaited(String what, boolean fromAnotherThread) {
    public static Awaited fromLibrary(String what) {
        return new Awaited(what, false);
    }

    public static Awaited fromThread(String what) {
        return new Awaited(what, true);
    }
}
