format: 1
title: A failed allocation anywhere in opening and connecting leaks nothing
provider: tcp
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - buffer: {name: data, size: 64}
  - mr: {name: mr, domain: dom, buffer: data}
  - send: {name: out, endpoint: ep, to: remote}
  - wait: out
faults:
  - allocation-fails
