# Reading a CQ takes the lock of each endpoint on the CQ's list. Close destroys that lock first and leaves the list
# afterwards, so a reader in between uses a lock that is gone. The fix came before 1.7.0 was released.
format: 1
title: A CQ reader takes the lock of an endpoint that another thread is closing
provider: tcp
version: 1.7.0
without-fixes: [tcp-ep-lock-destroyed]
seeds: 100
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: cq, until: closer}
expect:
  - kind: use-after-free
    stack: [tcpx_progress, ofi_cq_progress, ofi_cq_readfrom]
    unless-fixed: tcp-ep-lock-destroyed
