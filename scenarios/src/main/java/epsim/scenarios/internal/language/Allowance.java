package epsim.scenarios.internal.language;

/** An entry of {@code allow}: a failure that may happen, and need not. */
public sealed interface Allowance {
    /** The findings that an entry like those of {@code expect} describes. */
    record Described(Expectation.Failure failure) implements Allowance {}

    /** A known bug, by the id or commit of its fix or by its bundled scenario. {@link #ALL} stands for every one. */
    record Bug(String name) implements Allowance {
        public static final String ALL = "known";
    }
}
