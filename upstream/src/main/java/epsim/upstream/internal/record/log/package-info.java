/** Reads what the recorder in C has written. Start at {@link LogFile}. */
@NullMarked
package epsim.upstream.internal.record.log;

import org.jspecify.annotations.NullMarked;
