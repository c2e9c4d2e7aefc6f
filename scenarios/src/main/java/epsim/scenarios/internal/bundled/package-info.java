/** Finding scenarios: those that come with epsim, and a user's files and folders. */
@NullMarked
package epsim.scenarios.internal.bundled;

import org.jspecify.annotations.NullMarked;
