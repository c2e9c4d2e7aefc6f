/** The commands, one to a file, and the options that they share. They only parse, delegate and print. */
@NullMarked
package epsim.cli.internal;

import org.jspecify.annotations.NullMarked;
