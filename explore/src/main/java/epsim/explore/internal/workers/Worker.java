package epsim.explore.internal.workers;

import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/**
 * What one Java thread does with its share of numbered pieces of work. Each function takes the number of a piece.
 *
 * @param perform does the piece, and returns false if no later piece is needed
 * @param heartbeat changes while the piece makes progress; the watchdog reads it from another thread
 * @param describe what an error calls the piece: "seed 4711"
 */
public record Worker(LongPredicate perform, LongUnaryOperator heartbeat, LongFunction<String> describe) {}
