/** Generates applications that keep the rules of libfabric's manual. */
@NullMarked
package epsim.explore.internal.generate.fabric;

import org.jspecify.annotations.NullMarked;
