# fi_cntr_wait tries five times, which takes 31 ms. It then returns the result of its last sleep,
# which is 0, although it has no timeout and the counter is below the threshold.
format: 1
title: A wait for a counter without a timeout succeeds before the count is reached
provider: efa-direct
version: 2.5.1
memory: asan
seeds: 20
peers:
  remote:
    steps:
      - sleep: 1s
      - send: {to: ep}
setup:
  - domain: {name: dom, threading: domain}
  - cq: {name: cq, domain: dom}
  - counter: {name: received, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, receive-counter: received}
  - receive: {endpoint: ep}
  - counter-wait: {counter: received, value: 1, blocking: true}
expect:
  - kind: contract
    message: rule W1
    unless-fixed: counter-waits-for-ever
