format: 1
title: An inject of any length is counted, and has no completion
provider: rxm
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - counter: {name: written, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent, rma-counter: written}
  - send: {endpoint: ep, to: remote, inject: true, size: 8}
  - send: {endpoint: ep, to: remote, inject: true, size: 16KiB, data: true}
  - write: {endpoint: ep, to: remote, inject: true, size: 8}
  - counter-wait: {counter: sent, value: 2, result: ok}
  - counter-wait: {counter: written, value: 1, result: ok}
  - counter-wait: {counter: sent, value: 3, timeout: 1s, result: ETIMEDOUT}
