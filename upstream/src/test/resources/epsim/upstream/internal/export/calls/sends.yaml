format: 1
title: Each form of a send, and a wait that times out
provider: rxm
peers:
  remote:
    steps:
      - wait: posted
      - send: {to: ep, data: true, delivery-complete: true}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, size: 64}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: rx, endpoint: ep}
  - signal: posted
  - wait: {for: rx, result: ok}
  - send: {endpoint: ep, to: remote, inject: true, size: 16}
  - send: {endpoint: ep, to: remote, inject: true, size: 16, data: true}
  - send: {endpoint: ep, to: remote, data: true}
  - send: {endpoint: ep, to: remote, delivery-complete: true}
  - wait: {for: ep, result: ok}
  - receive: {name: never, endpoint: ep}
  - wait: {for: [rx, never], timeout: 5ms, result: ETIMEDOUT}
