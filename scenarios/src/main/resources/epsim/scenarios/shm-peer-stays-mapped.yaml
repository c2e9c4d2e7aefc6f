# smr_map_del compared names the wrong way round, and so took every peer for an endpoint of its own process.
format: 1
title: A peer's region is never unmapped
provider: shm
version: 2.0.0
seeds: 10
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
expect:
  - kind: leak
    stack: [smr_map_to_region]
    unless-fixed: shm-name-compare
