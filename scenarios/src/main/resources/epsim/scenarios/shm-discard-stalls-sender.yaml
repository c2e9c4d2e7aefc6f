# The sender of a long message waits for an answer that a discard never gave. Its transfers complete in order, so a
# delivery-complete message behind it never ends either, and no further one can start.
format: 1
title: A discarded message keeps its sender waiting, and with it later messages
provider: shm
version: 1.19.1
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, tag: 1, size: 64KiB}
      - send: {to: ep, count: 2, delivery-complete: true}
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
  - peek: {endpoint: ep, tag: 1, then: discard, name: drop}
  - wait: drop
  - receive: {endpoint: ep, count: 2, name: rest}
  - wait: rest
expect:
  - kind: hang
    unless-fixed: shm-discard-completes-send
