/**
 * Says when two failures are the same. There are five answers, because there are five questions.
 *
 * <ul>
 *   <li>{@link epsim.core.Finding.Signature} is the kind, the whole stack, the detail, and for some kinds the scenario's
 *       step. A report lists one finding for each.
 *   <li>{@link FailureMode} adds the first broken invariant of the run and the expected part of the message. A sweep counts
 *       these, so that nothing that may have another cause is mixed in.
 *   <li>{@link FailureMode#causeKey} is the broken invariant, or else the place and the step. Failure modes
 *       that share it have one cause, and a trial of a fix looks for it.
 *   <li>{@link Place} is the kind, the two innermost functions and the detail. It holds from one
 *       application to another, so a hunt counts these and shrinking keeps it.
 *   <li>{@code Variant}, in the index of the triage module, is one way in which a known bug appears in a crash log.
 * </ul>
 */
@NullMarked
package epsim.explore.internal.identity;

import org.jspecify.annotations.NullMarked;
