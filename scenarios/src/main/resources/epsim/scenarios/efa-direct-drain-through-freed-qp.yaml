# A read stops at an error with its poll open, and the poll points at the send queue inside the
# QP. Close frees the QP, and its drain passes over the error and gives the request's id back to
# that queue.
format: 1
title: Close drains its CQ through the work queue of the QP that it has freed
provider: efa-direct
version: 2.5.0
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
  - kind: use-after-free
    stack: [efa_wq_put_wrid_idx, efa_cq_poll_ibv_cq, efa_ep_close]
    unless-fixed: close-clears-current-wq
