# Close clears the QP's slot in the QP table, drops the CQ's lock, and only then destroys the QP.
# A thread that reads the CQ in between gets a completion of a live QP and follows the empty slot.
format: 1
title: A packet arrives between the clearing of the QP table and the destruction of the QP
provider: efa
version: 2.2.0
without-fixes: [qp-table-after-destroy]
seeds: 4000
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - sleep: 1s
  - poll: {cq: cq}
  - sleep: 1s                         # the peer's handshake arrives, and stays in the CQ
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [efa_rdm_cq_poll_ibv_cq, efa_rdm_cq_progress, fi_cq_read]
    unless-fixed: cf99bc964
