# shm freed the entry but left it on the queue of the shared receive context, whose close freed it again. No release has
# this code without the fix.
format: 1
title: Close frees an unexpected message twice
provider: shm
version: 2.2.0
without-fixes: [shm-srx-frees-unexpected]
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
