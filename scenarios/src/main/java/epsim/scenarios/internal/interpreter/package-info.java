/**
 * Plays a scenario against a model, as an application would, and holds both to the API's contract. {@link Interpreter}
 * is the only way in. The rest has four parts:
 *
 * <ul>
 *   <li>Once per scenario, {@link Plan} has {@link StepCompiler} turn steps into {@link Action}s, and {@link Scope}
 *       resolve names.
 *   <li>The larger actions have a class each: {@link Opening}, {@link Posting}, {@link Polling}, {@link Waiting},
 *       {@link Closing}, {@link OwnCall}.
 *   <li>A {@link Run} has an {@link Actor} per thread, whose {@link Slot}s hold {@link Handle}s and {@link Memory}.
 *   <li>Handles and {@link Serialization} watch the {@link Rule}s, and {@link Application} reports a breach.
 * </ul>
 */
@NullMarked
package epsim.scenarios.internal.interpreter;

import org.jspecify.annotations.NullMarked;
