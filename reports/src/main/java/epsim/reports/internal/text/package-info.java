/** Results as text for a terminal. */
@NullMarked
package epsim.reports.internal.text;

import org.jspecify.annotations.NullMarked;
