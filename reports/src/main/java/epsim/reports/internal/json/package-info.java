/** Results as JSON, and the reading and writing that all of epsim's JSON files share. */
@NullMarked
package epsim.reports.internal.json;

import org.jspecify.annotations.NullMarked;
