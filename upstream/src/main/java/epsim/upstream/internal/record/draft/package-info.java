/** Turns a history into steps without names, and orders them. Start at {@link Outline}. */
@NullMarked
package epsim.upstream.internal.record.draft;

import org.jspecify.annotations.NullMarked;
