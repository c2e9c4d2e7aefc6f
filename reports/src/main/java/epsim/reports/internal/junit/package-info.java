/** Results as JUnit XML, for CI servers. */
@NullMarked
package epsim.reports.internal.junit;

import org.jspecify.annotations.NullMarked;
