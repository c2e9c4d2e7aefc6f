/** What the generator of one family of APIs implements. */
@NullMarked
package epsim.explore.internal.generate.spi;

import org.jspecify.annotations.NullMarked;
