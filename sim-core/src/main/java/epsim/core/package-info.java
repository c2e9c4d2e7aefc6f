/** What a model is written against: threads, locks, a clock, device events, faults and a checked heap. */
@NullMarked
package epsim.core;

import org.jspecify.annotations.NullMarked;
