# For a week between 1.19 and 1.20, FI_THREAD_DOMAIN switched off the lock on a CQ's list of endpoints. That level
# serializes only data calls, so a close may still change the list under a reader.
format: 1
title: Under FI_THREAD_DOMAIN, a close frees an endpoint that a CQ's reader is driving
provider: rxm
version: 1.20.0
without-fixes: [util-list-locks-restored]
with-fixes: [close-leaves-cqs-first]
seeds: 200
setup:
  - domain: {name: dom, threading: domain}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  poller:
    - poll: cq
  closer:
    - close: ep
expect:
  - kind: use-after-free
    stack: [ofi_cq_progress]
    unless-fixed: util-list-locks-restored
