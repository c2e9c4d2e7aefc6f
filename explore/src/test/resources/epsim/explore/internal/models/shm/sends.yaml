format: 1
title: Sends, writes and reads of every protocol complete and are counted
provider: shm
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, size: 2}
  - counter: {name: sent, domain: dom}
  - counter: {name: accessed, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent, rma-counter: accessed}
  - send: {endpoint: ep, to: remote, size: 0}
  - send: {endpoint: ep, to: remote, size: 1KiB, count: 3, inject: true}
  - send: {endpoint: ep, to: remote, tag: 1, delivery-complete: true}
  - send: {endpoint: ep, to: remote, size: 160KiB, count: 3, data: true}
  - counter-wait: {counter: sent, value: 8, result: ok}
  - write: {endpoint: ep, to: remote, size: 1KiB, inject: true}
  - write: {endpoint: ep, to: remote, size: 160KiB, data: true}
  - read: {endpoint: ep, from: remote}
  - read: {endpoint: ep, from: remote, size: 160KiB}
  - counter-wait: {counter: accessed, value: 4, blocking: true, result: ok}
  - wait: {for: ep, result: ok}
  - counter-wait: {counter: sent, value: 9, timeout: 1s, result: ETIMEDOUT}
