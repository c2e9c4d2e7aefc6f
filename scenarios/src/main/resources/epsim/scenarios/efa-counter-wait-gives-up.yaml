# fi_cntr_wait looks at the counter five times in about 30 ms, and then returns 0 whatever it has seen.
format: 1
title: fi_cntr_wait without a timeout returns before the count is reached
provider: efa
version: 2.5.1
seeds: 10
peers:
  remote:
    steps:
      - sleep: 1s
      - send: {to: ep}
setup:
  - domain: {name: dom, threading: domain}
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, receive-counter: done}
  - receive: {endpoint: ep}
  - counter-wait: {counter: done, value: 1, blocking: true}
expect:
  - kind: contract
    unless-fixed: 2aa367722
