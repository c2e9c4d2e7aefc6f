/** The choosers: seeded search strategies, and those that record, follow and shrink a schedule. */
@NullMarked
package epsim.core.internal.search;

import org.jspecify.annotations.NullMarked;
