/**
 * The rules of libfabric's manual, the monitor of its threading levels, and the frames in which a breach is reported.
 */
@NullMarked
package epsim.scenarios.internal.interpreter.contract;

import org.jspecify.annotations.NullMarked;
