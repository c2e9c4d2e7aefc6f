format: 1
title: Each form of a write
provider: rxm
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: moved, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, rma-counter: moved}
  - write: {endpoint: ep, to: remote, size: 256KiB}
  - write: {endpoint: ep, to: remote, data: true}
  - write: {endpoint: ep, to: remote, delivery-complete: true}
  - wait: {for: ep, result: ok}
  - counter-wait: {counter: moved, value: 3, result: ok}
  - counter-wait: {counter: moved, value: 4, timeout: 5ms, result: ETIMEDOUT}
  - write: {endpoint: ep, to: remote, inject: true, size: 16}
  - write: {endpoint: ep, to: remote, inject: true, size: 16, data: true}
