package epsim.core;

/** One frame of a simulated stack. */
public record Frame(String function, String file) {}
