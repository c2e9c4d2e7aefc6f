# The pending entry still points to the receive entry, which has gone back to its pool and now stands for a new message.
format: 1
title: The next batch of a discarded message is taken for part of another
provider: shm
status: confirmed
seeds: 200
settings: {disable-cma: true}
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, tag: 1, size: 256KiB}
  other:
    steps:
      - send: {to: ep, tag: 3}
      - wait: now
      - send: {to: ep, tag: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - sleep: 1s
  - poll: {cq: cq}
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
  - peek: {endpoint: ep, tag: 1, then: discard}
  - receive: {endpoint: ep, tag: 2}
  - signal: now
  - sleep: 1s
  - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [smr_progress_pending_sar]
    unless-fixed: shm-discard-drops-segments
