# Enabling an endpoint adds its tcp CQ and EQ to the wait object of the application's CQ, and closing it does not take
# them out. The next blocking read asks the freed queues whether it may sleep. Seen on 1.17.0 and 2.6.0.
format: 1
title: A blocking CQ read after an endpoint's close follows pointers to its freed tcp queues
provider: rxm
status: confirmed
seeds: 50
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: survivor, domain: dom, cq: cq}
  - close: ep
  - poll: {cq: cq, blocking: true, timeout: 1s}
expect:
  - kind: use-after-free
    stack: [rxm_ep_trywait_cq, util_wait_fd_try, ofi_cq_sreadfrom]
    unless-fixed: close-leaves-wait-objects
