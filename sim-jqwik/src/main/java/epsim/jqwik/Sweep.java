package epsim.jqwik;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;

/**
 * Makes a property, or all those of a class, repeatable by default and deeper on request.
 *
 * <p>The system property {@code epsim.seed} (default 1) seeds it unless it has a seed of its own, and
 * {@code epsim.depth} (default 1) multiplies its tries. Shrinking is limited by work, and so is never cut off by
 * jqwik's clock.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE, ElementType.ANNOTATION_TYPE})
@AddLifecycleHook(value = SweepHook.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
public @interface Sweep {}
