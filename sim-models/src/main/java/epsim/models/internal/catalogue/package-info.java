/** The providers, and each one's releases and fixes. */
@NullMarked
package epsim.models.internal.catalogue;

import org.jspecify.annotations.NullMarked;
