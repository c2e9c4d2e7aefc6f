# A completion that does not fit into the ring gets a block of its own. Reading it unlinks the block, and does not
# free it.
format: 1
title: Each completion that overflows its CQ is leaked
provider: tcp
version: 1.15.1
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, size: 2}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: burst, endpoint: ep, to: remote, count: 4}
  - wait: burst
expect:
  - kind: leak
    stack: [ofi_cq_write, fi_send]
    unless-fixed: util-cq-overflow-leak
