/** Joins a log's entries into objects and operations, and chooses those that a scenario shows. Start at {@link History}. */
@NullMarked
package epsim.upstream.internal.record.history;

import org.jspecify.annotations.NullMarked;
