package epsim.jqwik;

/** Keeps what failing assertions save out of the source tree. */
public abstract class SavesInTarget {
    static {
        System.setProperty(SystemProperties.OUT, System.getProperty(SystemProperties.OUT, "target/epsim-out"));
    }
}
