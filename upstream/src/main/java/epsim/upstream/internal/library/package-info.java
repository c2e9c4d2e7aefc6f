/** Builds programs against a real libfabric, runs them under a memory checker, and reads how they failed. */
@NullMarked
package epsim.upstream.internal.library;

import org.jspecify.annotations.NullMarked;
