/** Phrases, pages and spelling hints for messages and reports. */
@NullMarked
package epsim.formats.internal.text;

import org.jspecify.annotations.NullMarked;
