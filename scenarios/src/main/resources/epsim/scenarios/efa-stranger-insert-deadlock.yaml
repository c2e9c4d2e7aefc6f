# A CQ read holds srx_lock while it inserts the address of an unknown sender. If that fails, the clean-up takes the
# lock again. With the fix, the provider goes on to report the error, and aborts for want of an EQ.
format: 1
title: There is no memory for a stranger's address
provider: efa
version: 2.6.0
seeds: 10
peers:
  remote:
    steps:
      - wait: ready
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: cq}
  - insert-address: {av: other, peer: remote}   # so the peer's host has its address handle
  - poll: {cq: cq}
  - signal: ready
  - sleep: 1s
  - allocation-fails
  - poll: {cq: cq}
expect:
  - kind: deadlock
    stack: [efa_conn_alloc, fi_cq_read]
    unless-fixed: 40f07e480
