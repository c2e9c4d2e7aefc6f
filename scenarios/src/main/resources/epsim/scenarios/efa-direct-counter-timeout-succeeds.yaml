# With a timeout, fi_cntr_wait still tries only five times. If the timeout is longer than those
# tries, it returns 0 where it should go on waiting, or return -FI_ETIMEDOUT.
format: 1
title: A wait for a counter with a timeout succeeds before the count is reached
status: confirmed
provider: efa-direct
version: latest
memory: asan
seeds: 20
setup:
  - domain: {name: dom, threading: domain}
  - cq: {name: cq, domain: dom}
  - counter: {name: received, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, receive-counter: received}
  - receive: {endpoint: ep}
  - counter-wait: {counter: received, value: 1, blocking: true, timeout: 1s}
expect:
  - kind: contract
    message: rule W1
    unless-fixed: counter-wait-keeps-timeout
