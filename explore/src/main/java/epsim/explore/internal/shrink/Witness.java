package epsim.explore.internal.shrink;

import epsim.core.internal.trace.Schedule;
import epsim.scenarios.internal.language.Scenario;

/** An application, and a schedule under which it fails. */
public record Witness(Scenario application, Schedule schedule) {}
