# Close destroys its QP, drops the CQ's lock, and then drains the QP's completions. If another
# thread enables an endpoint in between, the new QP gets the old number, and rdma-core takes the
# old completions for the new QP's.
format: 1
title: A new endpoint gets the QP number of one that is closing
provider: efa
version: 2.3.0
seeds: 4000
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: old, domain: dom, cq: cq}
  - endpoint: {name: new, domain: dom, cq: cq, enable: false}
  - send: {endpoint: old, to: remote}
  - sleep: 1s
  - poll: {cq: cq}
  - sleep: 1s                         # the peer's handshake arrives, and stays in the CQ
threads:
  closer:
    - close: old
  opener:
    - enable: new
expect:
  - kind: null-dereference
    stack: [efa_rdm_cq_poll_ibv_cq, efa_base_ep_flush_cq, efa_rdm_ep_close]
    unless-fixed: 7d6074996
