# Close empties the QP's slot of the table before it destroys the QP. A read in between gets a
# completion of the live QP, and follows the empty slot.
format: 1
title: A read looks up a completion's QP while its endpoint closes
provider: efa-direct
version: 2.1.0
memory: asan
seeds: 500
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - sleep: 1s
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [efa_cq_poll_ibv_cq, fi_cq_read]
    unless-fixed: qp-table-after-destroy
