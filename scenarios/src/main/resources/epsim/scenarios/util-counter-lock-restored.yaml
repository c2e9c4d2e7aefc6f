# util-list-locks-restored left out the counters, whose list of endpoints stayed without a lock for another month. No
# release has the bug.
format: 1
title: Under FI_THREAD_DOMAIN, a close frees an endpoint that a counter's reader is driving
provider: rxm
version: 1.20.0
without-fixes: [util-counter-lock-restored]
with-fixes: [close-leaves-cqs-first]
seeds: 200
setup:
  - domain: {name: dom, threading: domain}
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent}
threads:
  poller:
    - poll: {counter: sent}
  closer:
    - close: ep
expect:
  - kind: use-after-free
    stack: [ofi_cntr_progress]
    unless-fixed: util-counter-lock-restored
