/** What epsim's other modules use of the engine. It may change in any release. */
@NullMarked
package epsim.core.internal;

import org.jspecify.annotations.NullMarked;
