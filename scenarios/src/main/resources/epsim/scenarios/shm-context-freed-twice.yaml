# smr_unexp_inject frees the context when it gets no buffer, and so does its caller.
format: 1
title: An unexpected message that cannot be kept frees its context twice
provider: shm
status: confirmed
seeds: 10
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
  - kind: double-free
    stack: [smr_alloc_cmd_ctx]
    unless-fixed: shm-frees-context-once
