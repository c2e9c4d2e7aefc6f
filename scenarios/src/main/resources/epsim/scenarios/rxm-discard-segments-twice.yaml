# From 2.0.0, the segments of a message that has no receive are on a list. Discarding the message gives back each buffer
# on that list, and then the first one again. After a peek that discards, the pool hands that buffer out twice. Close
# discards in the same way, but then destroys the pool.
format: 1
title: Discarding a segmented message releases a buffer twice
provider: rxm
status: confirmed
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, size: 32KiB, tag: 1}
      - send: {to: ep, tag: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: short, endpoint: ep, tag: 2}
  - wait: short
  - peek: {endpoint: ep, tag: 1, then: discard}
expect:
  - kind: double-free
    stack: [rxm_free_rx_buf, rxm_discard]
    unless-fixed: discard-segments-once
