# Under FI_THREAD_COMPLETION an endpoint has no lock. The close of another endpoint drains their CQ, and
# so gives a request's id back to the work queue to which the first is posting.
format: 1
title: An endpoint posts while the close of another drains their CQ
provider: efa-direct
seeds: 50
peers: [remote]
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: busy, domain: dom, cq: cq}
  - endpoint: {name: idle, domain: dom, cq: cq}
  - send: {endpoint: busy, to: remote}
  - sleep: 1s
threads:
  sender:
    - send: {endpoint: busy, to: remote}
  closer:
    - close: idle
expect:
  - kind: data-race
    unless-fixed: direct-posts-locked
