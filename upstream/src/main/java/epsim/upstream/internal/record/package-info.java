/** Runs a program with the preloaded recorder, and writes a scenario for each of its processes. Start at {@link Recorder}. */
@NullMarked
package epsim.upstream.internal.record;

import org.jspecify.annotations.NullMarked;
