# One send succeeds and the next fails. A read returns the first completion, and stops at the
# error with its poll open. Close then clears the QP's slot of the table, and its drain goes on
# with that poll and follows the empty slot.
format: 1
title: An endpoint closes while its CQ stands at an error that nobody has read
provider: efa-direct
version: 2.4.0
memory: asan
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - sleep: 1s
  - peer-dies: remote
  - send: {endpoint: ep, to: remote}
  - sleep: 1s
  - poll: {cq: cq}
  - close: ep
expect:
  - kind: null-dereference
    stack: [efa_cq_poll_ibv_cq, efa_ep_close]
    unless-fixed: [drain-skips-destroyed-qp, close-clears-current-wq]
