package epsim.models.internal.catalogue;

import epsim.models.Build;

/** A version that a user can name: {@code 2.3.1} or {@code 0fd65de}, never {@code latest}. */
public record Revision(String name, Build build) {}
