/** The decisions from which an application is generated. */
@NullMarked
package epsim.explore.internal.generate.choices;

import org.jspecify.annotations.NullMarked;
