# The window of rxm-close-versus-poll has one more outcome. A thread that reads the CQ accepts a peer's connection for
# the endpoint after close has dropped its connections. The new one holds tcp's queues, so close gives -FI_EBUSY.
format: 1
title: A CQ reader accepts a connection for an endpoint that is closing
provider: rxm
status: confirmed
memory: asan
seeds: 1000
peers:
  remote:
    steps:
      - send: ep
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  closer:
    - poll: {cq: cq}
    - close: ep
  poller:
    - poll: {cq: cq, until: closer}
expect:
  - kind: assertion
    stack: [check_result]
    message: returned EBUSY, not ok
    unless-fixed: close-leaves-cqs-first
  - kind: null-dereference
    stack: [rxm_ep_do_progress, rxm_ep_progress, ofi_cq_progress]
    unless-fixed: close-leaves-cqs-first
  - kind: use-after-free
    stack: [rxm_ep_do_progress, rxm_ep_progress, ofi_cq_progress]
    unless-fixed: close-leaves-cqs-first
