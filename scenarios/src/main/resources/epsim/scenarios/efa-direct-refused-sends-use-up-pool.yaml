# With FI_EFA_TRACK_MR, a send that finds the queue full keeps its record. An application that
# tries again often enough uses up the pool, and can then no longer post a receive.
format: 1
title: With FI_EFA_TRACK_MR, each refused send loses a record
provider: efa-direct
version: 2.5.1
memory: asan
seeds: 20
settings: {track-mr: true, transmit-queue: 1, receive-queue: 64}
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - repeat:
      times: 64
      steps:
        - send: {endpoint: ep, to: remote, result: EAGAIN}
  - receive: {endpoint: ep, count: 2}
expect:
  - kind: hang
    message: room to post a receive
    unless-fixed: [failed-post-releases-ope, posted-ope-stays]
