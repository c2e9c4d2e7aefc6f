# The first send to an address allocates the endpoint's peer for it. If that fails, the look-up
# returns NULL, and the send uses it unchecked.
format: 1
title: The first send to an address finds no memory for its peer
status: unconfirmed
provider: efa
version: latest
seeds: 10
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - allocation-fails
  - send: {endpoint: ep, to: remote}
expect:
  - kind: null-dereference
    stack: [efa_rdm_msg_generic_send, fi_send]
