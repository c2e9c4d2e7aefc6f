/**
 * Exhaustive search: source-set dynamic partial-order reduction with sleep sets (Abdulla, Aronis, Jonsson and Sagonas,
 * 2014), shared among cores, with a cache of visited states.
 */
@NullMarked
package epsim.core.internal.prove;

import org.jspecify.annotations.NullMarked;
