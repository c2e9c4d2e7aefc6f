# A new peer gets a buffer for reordering messages from calloc. If that fails the peer keeps NULL, and the
# send that made the peer succeeds. The first message from that peer then follows the NULL.
format: 1
title: A message arrives from a peer that got no memory for its reorder buffer
provider: efa
version: 2.3.0
seeds: 10
peers:
  first:
    steps:
      - wait: open
      - send: {to: ep}
  second:
    steps:
      - wait: known
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: first}
  - receive: {endpoint: ep, name: early}
  - signal: open
  - wait: early                       # every pool that a message needs has grown
  - receive: {endpoint: ep, name: late}
  - insert-address: {av: ep, peer: second}
  - allocation-fails
  - send: {endpoint: ep, to: second}
  - signal: known
  - wait: late
with-fixes: [6e4645de3]
expect:
  - kind: null-dereference
    stack: [efa_rdm_pke_handle_rtm_rta_recv, fi_cq_read]
    unless-fixed: 89daf255c
