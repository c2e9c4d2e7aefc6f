/** The release, fixes and settings that a run of the UCP model follows. */
@NullMarked
package epsim.models.internal.ucx.ucp.config;

import org.jspecify.annotations.NullMarked;
