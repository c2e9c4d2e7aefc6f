/** The file that a user's first scenario starts from. */
@NullMarked
package epsim.scenarios.internal.starter;

import org.jspecify.annotations.NullMarked;
