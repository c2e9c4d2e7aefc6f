# A CQ of a domain with FI_SOURCE has a ring and an array of source addresses. When the array cannot be allocated,
# ofi_cq_init frees the ring and then calls ofi_cq_cleanup, which frees it again.
format: 1
title: Opening a CQ under memory pressure frees its ring twice
provider: tcp
version: 1.11.2
seeds: 500
setup:
  - domain: {name: dom, source-addresses: true}
  - cq: {name: cq, domain: dom}
faults:
  - allocation-fails
expect:
  - kind: double-free
    stack: [util_comp_cirq_free, ofi_cq_cleanup, ofi_cq_init, tcpx_cq_open]
    unless-fixed: util-cq-init-double-free
