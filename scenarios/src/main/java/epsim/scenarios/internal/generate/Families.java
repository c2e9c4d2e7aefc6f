package epsim.scenarios.internal.generate;

import com.google.common.collect.ImmutableList;

/** The families of APIs that applications can be generated for. */
final class Families {
    static final ImmutableList<Generator.Family> ALL = ImmutableList.of();

    private Families() {}
}
