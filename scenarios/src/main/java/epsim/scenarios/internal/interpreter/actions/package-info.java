/** What the larger steps do in a run: open, post, poll, wait, close, and the steps of peers and of a provider. */
@NullMarked
package epsim.scenarios.internal.interpreter.actions;

import org.jspecify.annotations.NullMarked;
