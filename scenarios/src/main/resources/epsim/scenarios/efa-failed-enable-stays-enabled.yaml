# If enable fails after it has started the QP, it destroys the QP but leaves efa_qp_enabled set. The
# next CQ read that scans the endpoints posts receive buffers to the QP that is gone.
format: 1
title: An endpoint whose enable ran out of memory still counts as enabled
status: confirmed
provider: efa
version: latest
seeds: 1000
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: failed, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: cq}
  - poll: {cq: cq}
faults:
  - allocation-fails
expect:
  - kind: null-dereference
    stack: [efa_rdm_pke_recvv, efa_rdm_ep_post_internal_rx_pkts, efa_rdm_cq_progress, fi_cq_read]
    unless-fixed: failed-enable-clears-enabled
