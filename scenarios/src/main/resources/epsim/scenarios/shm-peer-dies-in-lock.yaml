# A region's inject buffers are guarded by a plain spinlock that all processes share.
format: 1
title: A sender spins for ever on the lock of a peer that has died
provider: shm
status: confirmed
seeds: 60
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, size: 1KiB}
  - peer-dies: remote
  - send: {endpoint: ep, to: remote, size: 1KiB}
faults:
  - killed-in-lock
expect:
  - kind: spin
    stack: [smr_do_inject]
    unless-fixed: shm-locks-survive-peers
