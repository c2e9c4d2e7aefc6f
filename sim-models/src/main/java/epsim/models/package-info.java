/** How a model presents itself to scenario files and to the command line. */
@NullMarked
package epsim.models;

import org.jspecify.annotations.NullMarked;
