package epsim.upstream.internal.confirm;

import epsim.core.Finding;
import epsim.upstream.internal.plan.Calls;

/**
 * What a failure of the library is held against.
 *
 * @param calls those of the thread that failed; a thread of the library has none
 */
record ModelFailure(Finding finding, Calls calls) {}
