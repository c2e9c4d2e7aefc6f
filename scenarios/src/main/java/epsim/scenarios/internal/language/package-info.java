/** Scenario files: their syntax tree, and how they are read, checked and written. */
@NullMarked
package epsim.scenarios.internal.language;

import org.jspecify.annotations.NullMarked;
