package epsim.explore.internal.hunt;

import epsim.reports.internal.result.Cause;
import java.util.List;

/**
 * The causes of a hunt, in the order of its report.
 *
 * @param shrunk the failures of the first causes, which are those that have minimal scenarios
 */
record HuntCauses(List<Cause> causes, List<List<HuntResult.Failure>> shrunk) {}
