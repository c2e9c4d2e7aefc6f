# Four endpoints take all 256 of the peer's buffers. The fifth marks a segmented transfer as under way before it finds
# that there is none, and nothing ever clears the mark.
format: 1
title: A send that finds no free segment buffer blocks its endpoint for good
provider: shm
version: 1.19.1
seeds: 40
settings: {disable-cma: true, sar-batch: 64}
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: a, domain: dom, cq: cq}
  - send: {endpoint: a, to: remote}
  - endpoint: {name: b, domain: dom, cq: cq}
  - send: {endpoint: b, to: remote}
  - endpoint: {name: c, domain: dom, cq: cq}
  - send: {endpoint: c, to: remote}
  - endpoint: {name: d, domain: dom, cq: cq}
  - send: {endpoint: d, to: remote}
  - send: {endpoint: a, to: remote, size: 4MiB}
  - send: {endpoint: b, to: remote, size: 4MiB}
  - send: {endpoint: c, to: remote, size: 4MiB}
  - send: {endpoint: d, to: remote, size: 4MiB}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - send: {endpoint: ep, to: remote, size: 64KiB, name: last}
  - wait: last
expect:
  - kind: hang
    unless-fixed: shm-sar-status-set-last
