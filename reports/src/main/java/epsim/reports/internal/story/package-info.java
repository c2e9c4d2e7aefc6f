/** Picks what bears on a failure out of a trace, and tells it as text. */
@NullMarked
package epsim.reports.internal.story;

import org.jspecify.annotations.NullMarked;
