# Replacing a region resets nothing in the AV's other endpoints, so the new process gets commands from a sender that it
# does not know. The AV has no lock here, which keeps clear of shm-restart-deadlock.
format: 1
title: An endpoint goes on with its old id after a neighbour has met the restarted peer
provider: shm
status: unconfirmed
seeds: 10
peers:
  remote:
    steps:
      - wait: go
      - send: {to: ep}
setup:
  - domain: {name: dom, threading: domain, progress: control-unified}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - endpoint: {name: other, domain: dom, cq: cq, av: av}
  - send: {endpoint: other, to: remote}
  - peer-restarts: remote
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
  - send: {endpoint: other, to: remote, size: 64KiB}
  - sleep: 1s
expect:
  - kind: segfault
    message: follows an id
    unless-fixed: shm-remap-resets-endpoints
