package epsim.models;

import java.time.Duration;

/** Checked values of {@link Parameter}s, with their defaults filled in. Asking for an absent one throws. */
public interface Arguments {
    boolean has(String name);

    long number(String name);

    Duration duration(String name);

    boolean flag(String name);

    String word(String name);
}
