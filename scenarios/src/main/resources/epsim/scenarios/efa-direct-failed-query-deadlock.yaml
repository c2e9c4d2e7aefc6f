# Enable holds the locks of its CQs when it asks rdma-core for the rings of its QP. If that fails,
# it destroys the QP with the function that takes those locks.
format: 1
title: An enable that cannot get the rings of its QP takes a lock twice
provider: efa-direct
version: 2.4.0
memory: asan
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - ring-query-fails
  - enable: ep
expect:
  - kind: deadlock
    stack: [efa_base_ep_destruct_qp, efa_base_ep_create_qp]
    unless-fixed: [failed-enable-keeps-lock, failed-query-keeps-lock]
