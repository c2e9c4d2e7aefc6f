/** Names and folds the steps of an outline, and writes them. Start at {@link Transcript}. */
@NullMarked
package epsim.upstream.internal.record.script;

import org.jspecify.annotations.NullMarked;
