/** What {@code confirm} found, as text, JSON, JUnit XML and a folder for an upstream issue. */
@NullMarked
package epsim.upstream.internal.confirm.report;

import org.jspecify.annotations.NullMarked;
