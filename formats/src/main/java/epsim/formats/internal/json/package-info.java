/** Reads and writes the JSON files that users keep. */
@NullMarked
package epsim.formats.internal.json;

import org.jspecify.annotations.NullMarked;
