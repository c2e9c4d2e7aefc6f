/** Finds out whether the real library fails as the model does. */
@NullMarked
package epsim.upstream.internal.confirm;

import org.jspecify.annotations.NullMarked;
