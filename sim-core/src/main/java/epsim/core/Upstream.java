package epsim.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the upstream function that a method models. Such methods are the frames of a finding's stack; a stack with
 * none shows the Java methods instead. On a class it gives the file for its methods and those of its nested classes.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Upstream {
    /** The function, such as {@code efa_rdm_ep_close}. */
    String value() default "";

    /** The file, from the root of the upstream repository. */
    String file() default "";
}
