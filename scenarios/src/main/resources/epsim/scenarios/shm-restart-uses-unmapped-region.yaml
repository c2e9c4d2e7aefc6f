# smr_progress_connreq unmaps the old region but keeps the pointer, so smr_map_to_region sees nothing to do.
format: 1
title: The first message of a restarted peer crashes the reader
provider: shm
version: 1.22.0
seeds: 20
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
  - peer-restarts: remote
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
expect:
  - kind: segfault
    stack: [smr_progress_connreq]
    unless-fixed: shm-unmap-region
allow:
  # The fix brings this bug with it.
  - {kind: leak, stack: [smr_map_to_region], unless-fixed: shm-name-compare}
