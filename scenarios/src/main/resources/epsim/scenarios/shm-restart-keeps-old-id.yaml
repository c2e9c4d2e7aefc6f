# Replacing a region resets nothing in the AV's other endpoints, so the new process takes their commands for those of
# another sender, or crashes if it has no such id. The AV has no lock here, which keeps clear of shm-restart-deadlock.
format: 1
title: An endpoint goes on with its old id after a neighbour has met the restarted peer
provider: shm
status: confirmed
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
  - send: {endpoint: other, to: remote, size: 64KiB, name: long}
  - wait: long
expect:
  - kind: hang
    unless-fixed: shm-remap-resets-endpoints
