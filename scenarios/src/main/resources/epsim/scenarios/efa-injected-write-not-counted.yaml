# The fix of efa-partial-write marks an op that must not be reported with the flag that an inject has too. So an
# inject that goes by RDMA no longer raises its counter.
format: 1
title: An injected RDMA write never raises its counter
provider: efa
version: 2.6.0
seeds: 10
settings: {rdma: true}
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, rma-counter: done}
  - write: {endpoint: ep, to: remote, inject: true}
  - counter-wait: {counter: done, value: 1}
expect:
  - kind: hang
    unless-fixed: b1ecc7853
