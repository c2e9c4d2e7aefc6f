# fi_cntr_wait with a timeout still looks at the counter only five times, in about 30 ms, and then returns 0.
format: 1
title: fi_cntr_wait with a timeout succeeds although nothing has completed
status: confirmed
provider: efa
version: latest
seeds: 10
setup:
  - domain: {name: dom, threading: domain}
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, receive-counter: done}
  - counter-wait: {counter: done, value: 1, blocking: true, timeout: 1s}
expect:
  - kind: contract
    unless-fixed: counter-wait-keeps-timeout
