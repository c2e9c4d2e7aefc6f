# A new peer gets a buffer for reordering messages from calloc, whose result is not checked.
format: 1
title: The first send to an address finds no memory for its reorder buffer
provider: efa
version: 2.3.0
seeds: 10
peers: [first, second]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: first}
  - insert-address: {av: ep, peer: second}
  - allocation-fails
  - send: {endpoint: ep, to: second}
with-fixes: [6e4645de3]
expect:
  - kind: null-dereference
    stack: [efa_rdm_peer_construct, fi_send]
    unless-fixed: 89daf255c
