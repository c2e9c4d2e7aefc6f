# fi_cntr_wait holds srx_lock. Before it sleeps, its wait object reads the counter, which takes that lock again.
format: 1
title: fi_cntr_wait deadlocks as soon as it has to wait
provider: efa
version: 2.6.0
seeds: 10
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: done}
  - send: {endpoint: ep, to: remote, size: 128KiB}
  - counter-wait: {counter: done, value: 1, blocking: true}
expect:
  - kind: deadlock
    stack: [efa_cntr_read, efa_cntr_wait]
    unless-fixed: 31d3114b1
