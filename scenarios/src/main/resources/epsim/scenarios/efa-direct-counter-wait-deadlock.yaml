# fi_cntr_wait holds the domain's srx_lock. Before it sleeps, its wait object reads the counter
# through the API, which takes that lock again. So every wait that has to sleep deadlocks, at each
# threading level where the lock is real.
format: 1
title: A wait for a counter takes the lock that it holds
provider: efa-direct
version: latest
memory: asan
seeds: 20
peers:
  remote:
    steps:
      - sleep: 1s
      - send: {to: ep}
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - counter: {name: received, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, receive-counter: received}
  - receive: {endpoint: ep}
  - counter-wait: {counter: received, value: 1, blocking: true}
expect:
  - kind: deadlock
    stack: [efa_cntr_read, efa_cntr_wait]
    unless-fixed: counter-wait-unlocked
