/** What a search found, in the form that every report renders. */
@NullMarked
package epsim.reports.internal.result;

import org.jspecify.annotations.NullMarked;
