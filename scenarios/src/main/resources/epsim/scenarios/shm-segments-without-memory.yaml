# smr_buffer_sar only asserted that it had got a buffer.
format: 1
title: The segments of an unexpected message are copied to NULL when memory is short
provider: shm
version: 1.21.0
seeds: 20
settings: {disable-cma: true}
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, size: 32KiB}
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
  - allocation-fails
  - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [smr_buffer_sar]
    unless-fixed: shm-buffering-checks-memory
