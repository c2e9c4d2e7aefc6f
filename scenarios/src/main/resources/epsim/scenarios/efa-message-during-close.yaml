# Close frees the receive context while the QP still receives, and without holding srx_lock. A
# thread that reads the CQ before close takes the lock again gets a message and looks for its
# receive in the context that is gone.
format: 1
title: A message arrives while its endpoint closes and another thread polls
status: confirmed
provider: efa
version: latest
memory: asan
seeds: 2000
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - poll: {cq: cq}
threads:
  closer:
    - sleep: 1s
    - close: ep
  poller:
    - sleep: 1s
    - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [efa_rdm_pke_proc_msgrtm, efa_rdm_cq_poll_ibv_cq, fi_cq_read]
    unless-fixed: close-keeps-srx-lock
