package epsim.reports.internal.result;

/**
 * A setting whose value is not that of the real library or device.
 *
 * @param real as a scenario would spell it, or in words
 */
public record Departure(String setting, String value, String real) {}
