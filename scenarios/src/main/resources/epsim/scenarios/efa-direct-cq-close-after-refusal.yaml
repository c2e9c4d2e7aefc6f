# Each close of a CQ acknowledges all the events that its channel has had. After a refused close there
# are twice as many acknowledgements as events, and rdma-core waits for the two counts to be equal.
format: 1
title: The close of a CQ never returns after an earlier one was refused
provider: efa-direct
version: 2.5.1
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, name: hello}
  - sleep: 1s
  - poll: {cq: cq, blocking: true, until: hello}
  - close: {object: cq, result: EBUSY}
  - close: ep
  - close: cq
expect:
  - kind: hang
    stack: [efa_cq_close]
    unless-fixed: cq-close-checks-first
