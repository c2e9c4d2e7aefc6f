/** Tagged messages and the close path of libfabric's psm3 provider, driven as fabtests' rdm_tagged_peek drives them. */
@NullMarked
package epsim.models.internal.libfabric.psm3;

import org.jspecify.annotations.NullMarked;
