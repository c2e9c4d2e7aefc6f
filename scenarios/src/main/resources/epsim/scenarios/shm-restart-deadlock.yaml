# smr_progress_connreq holds the AV's lock, and takes it again to replace the region.
format: 1
title: The first message of a restarted peer deadlocks the reader
provider: shm
status: confirmed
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
  - peer-restarts: remote
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
expect:
  - kind: deadlock
    stack: [smr_progress_connreq]
    unless-fixed: shm-remap-locks-once
