# smr_alloc_cmd_ctx only asserted that it had got a buffer.
format: 1
title: An unexpected message is copied to NULL when memory is short
provider: shm
version: 1.19.1
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, size: 1KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - signal: go
  - sleep: 1s
  - allocation-fails
  - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [smr_alloc_cmd_ctx]
    unless-fixed: shm-unexpected-checks-memory
