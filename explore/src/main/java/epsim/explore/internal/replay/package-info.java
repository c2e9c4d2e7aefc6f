/** Makes the run of one seed or of one saved failure again, and explains it. */
@NullMarked
package epsim.explore.internal.replay;

import org.jspecify.annotations.NullMarked;
