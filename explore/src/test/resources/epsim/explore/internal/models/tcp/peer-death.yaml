format: 1
title: Every send ends, one way or the other, when the peer dies
provider: tcp
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: out, endpoint: ep, to: remote, size: 128KiB, count: 3}
  - wait: out
faults:
  - peer-dies: remote
  - peer-restarts: remote
