# If there is no memory for an address handle, the insertion fails with the domain's lock still held.
format: 1
title: A failed insertion leaves the domain locked
provider: efa
version: 2.6.0
seeds: 10
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - allocation-fails
  - insert-address: {av: ep, peer: remote}
  - insert-address: {av: ep, peer: remote}
expect:
  - kind: deadlock
    stack: [efa_ah_alloc, fi_av_insert]
    unless-fixed: 4f7674fbf
