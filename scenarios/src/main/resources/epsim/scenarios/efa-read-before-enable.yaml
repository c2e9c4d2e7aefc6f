# The first read of a CQ after an enable posts receive buffers for every endpoint that is bound to it, even one that
# has no QP yet.
format: 1
title: A CQ is read while one of its endpoints is not enabled
provider: efa
version: 2.1.0
seeds: 10
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: later, domain: dom, cq: cq, enable: false}
  - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [efa_rdm_ep_post_internal_rx_pkts, fi_cq_read]
    unless-fixed: 91e8c0c0e
