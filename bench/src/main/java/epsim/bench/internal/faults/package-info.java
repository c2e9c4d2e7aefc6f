/** Plants faults in the models, one at a time, and counts how many the CI gate notices. Start at {@link PlantedFaults}. */
@NullMarked
package epsim.bench.internal.faults;

import org.jspecify.annotations.NullMarked;
