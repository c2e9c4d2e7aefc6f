package epsim.models.internal.catalogue;

import epsim.models.Build;
import java.util.Optional;

/**
 * A version that a user can name: {@code 2.3.1} or {@code 0fd65de}, never {@code latest}.
 *
 * @param like the release that it is, or is nearest to
 */
public record Revision(String name, Build build, Optional<Version> like) {}
