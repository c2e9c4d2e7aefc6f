# Without the direct data path, a poll that stands at an error holds rdma-core's lock of the CQ.
# Destroying a QP needs that lock, and only fi_cq_readerr would give it up.
format: 1
title: Without the direct data path, a close after an unread error never returns
status: confirmed
provider: efa-direct
version: latest
memory: asan
seeds: 20
settings: {direct-data-path: false}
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
  - kind: deadlock
    stack: [efa_qp_destruct, efa_ep_close]
    unless-fixed: close-ends-open-poll
