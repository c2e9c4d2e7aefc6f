package epsim.scenarios.internal.generate;

import com.google.common.collect.ImmutableList;
import epsim.scenarios.internal.generate.fabric.FabricGenerator;
import epsim.scenarios.internal.generate.ucp.UcpGenerator;

/** The families of APIs that applications can be generated for. */
final class Families {
    static final ImmutableList<Generator.Family> ALL = ImmutableList.of(FabricGenerator::of, UcpGenerator::of);

    private Families() {}
}
