/** The program that calls UCP for a scenario, and the checker of that program's side of {@code ucp.h}. */
@NullMarked
package epsim.models.internal.ucx.ucp.application;

import org.jspecify.annotations.NullMarked;
