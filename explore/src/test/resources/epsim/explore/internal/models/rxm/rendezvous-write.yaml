format: 1
title: Long messages are written in both directions, and leave no region open
provider: rxm
settings: {rendezvous-write: true}
peers:
  remote:
    steps:
      - send: {to: ep, size: 256KiB, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: out, endpoint: ep, to: remote, size: 256KiB, count: 2}
  - receive: {name: in, endpoint: ep, size: 256KiB, count: 2}
  - wait: {for: [in, out], result: ok}
