/** What the operating system does for a modelled process: signals, anonymous mappings and stacks of limited size. */
@NullMarked
package epsim.models.internal.os;

import org.jspecify.annotations.NullMarked;
