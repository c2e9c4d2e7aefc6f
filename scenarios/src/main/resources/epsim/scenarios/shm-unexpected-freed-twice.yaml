# shm freed the entry but left it on the queue of the shared receive context, whose close freed it again.
format: 1
title: Close frees an unexpected message twice
provider: shm
version: 2.1.0
seeds: 10
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
  - close: ep
expect:
  - kind: double-free
    stack: [util_srx_close]
    unless-fixed: shm-srx-frees-unexpected
