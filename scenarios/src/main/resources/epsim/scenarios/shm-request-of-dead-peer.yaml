# The peer's file is gone, so its region cannot be mapped. smr_progress_connreq used the pointer all the same.
format: 1
title: The connection request of a peer that has since died crashes the reader
provider: shm
version: 1.22.0
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - sleep: 1s
  - peer-dies: remote
  - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [smr_progress_connreq]
    unless-fixed: shm-map-on-first-use
