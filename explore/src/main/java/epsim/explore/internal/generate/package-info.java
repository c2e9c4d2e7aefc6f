/** Makes legal applications out of choices. It knows the APIs' contracts, and nothing about any bug. */
@NullMarked
package epsim.explore.internal.generate;

import org.jspecify.annotations.NullMarked;
