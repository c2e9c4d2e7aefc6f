package epsim.jqwik;

/** Keeps what failing assertions save out of the source tree. */
public abstract class SavesInTarget {
    static {
        System.setProperty(Settings.OUT, System.getProperty(Settings.OUT, "target/epsim-out"));
    }
}
