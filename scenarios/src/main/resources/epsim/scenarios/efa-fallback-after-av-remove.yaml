# A receiver that cannot register its buffer refuses a long read, and the sender offers the message again. Removing
# the address has released the receive meanwhile, so the look-up gives NULL. With the fix the provider reports the
# error, and aborts for want of an EQ.
format: 1
title: A long message is offered again after its sender's address was removed
provider: efa
version: 2.6.0
seeds: 10
settings: {rdma: true}
peers:
  remote:
    steps:
      - wait: ready
      - send: {to: ep, size: 1MiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, name: hello}
  - wait: hello
  - sleep: 1s                         # the peer's handshake arrives
  - poll: {cq: cq}
  - sleep: 1s                         # and the peer has ours
  - signal: ready
  - sleep: 1s                         # the request arrives
  - poll: {cq: cq}
  - allocation-fails
  - receive: {endpoint: ep, size: 1MiB}
  - sleep: 1s                         # the new request arrives
  - remove-address: {av: ep, peer: remote}
  - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [efa_rdm_pke_proc_msgrtm]
    unless-fixed: b8777264e
