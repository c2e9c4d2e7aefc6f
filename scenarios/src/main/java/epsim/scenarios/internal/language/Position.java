package epsim.scenarios.internal.language;

/** A place in a file. Lines and columns count from 1; line 0 stands for the file as a whole. */
public record Position(String file, int line, int column) {
    public static Position wholeOf(String file) {
        return new Position(file, 0, 0);
    }

    /** As compilers print it: {@code app.yaml:12:7}. */
    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line + ":" + column;
    }
}
