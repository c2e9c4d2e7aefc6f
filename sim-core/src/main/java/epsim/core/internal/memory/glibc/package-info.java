/** The allocator of glibc 2.36 on x86-64, with the checks that abort a process whose heap is damaged. */
@NullMarked
package epsim.core.internal.memory.glibc;

import org.jspecify.annotations.NullMarked;
