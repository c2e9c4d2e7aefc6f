/** The HTML report: results and traces as JSON, inside one page that draws them. */
@NullMarked
package epsim.reports.internal.html;

import org.jspecify.annotations.NullMarked;
