# The first send to an address allocates the endpoint's peer for it. If that fails, the look-up
# returns NULL, and the send uses it unchecked.
# Since c8590e99c open makes room for 1,024 peers, and only a later one can fail in this way.
format: 1
title: The first send to an address finds no memory for its peer
provider: efa
version: 2.3.0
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
    unless-fixed: c8590e99c
