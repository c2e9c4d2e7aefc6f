format: 1
title: Each form of a tagged send, and an inject that is too long
provider: rxm
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, tag: 1, inject: true, size: 16}
  - send: {endpoint: ep, to: remote, tag: 1, inject: true, size: 16, data: true}
  - send: {endpoint: ep, to: remote, tag: 1, inject: true, size: 256KiB}
  - send: {endpoint: ep, to: remote, tag: 1, data: true}
  - send: {endpoint: ep, to: remote, tag: 1, data: true, delivery-complete: true}
  - wait: {for: ep, result: ok}
