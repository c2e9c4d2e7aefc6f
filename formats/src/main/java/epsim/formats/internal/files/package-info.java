/** Writing files whole or not at all, and saying why a file cannot be used. */
@NullMarked
package epsim.formats.internal.files;

import org.jspecify.annotations.NullMarked;
