package epsim.core;

/**
 * A step of a scenario, and where it is written.
 *
 * @param text as a file spells it: {@code close: ep}
 * @param occurrence 1 for the scenario's first step with this text, 2 for the next, and 0 for every step of a generated
 *     application, whose names and order mean nothing
 * @param line counts from 1, and is 0 if the step stands in no file
 */
public record ScenarioStep(String text, int occurrence, String file, int line) {
    /** What tells it from the scenario's other steps, even when lines move. Empty in a generated application. */
    public String identity() {
        return occurrence == 0 ? "" : occurrence == 1 ? text : text + " #" + occurrence;
    }

    /** As compilers print it: {@code app.yaml:12}. */
    public String location() {
        return line == 0 ? file : file + ":" + line;
    }
}
