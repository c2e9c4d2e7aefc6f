format: 1
title: Counters count, drive progress and stay busy while they are bound
provider: tcp
peers:
  remote:
    steps:
      - wait: connected
      - send: {to: ep, count: 2}
      - write: {to: ep, region: window, data: true}
setup:
  - domain: {name: dom, threading: domain}
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - counter: {name: arrived, domain: dom, wait-object: true}
  - buffer: {name: memory, size: 64}
  - mr: {name: window, domain: dom, buffer: memory, remote: true}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent, rma-counter: sent, receive-counter: arrived, target-counter: arrived}
  - send: {endpoint: ep, to: remote, delivery-complete: true}
  - read: {endpoint: ep, from: remote}
  - counter-wait: {counter: sent, value: 2, result: ok}
  - receive: {endpoint: ep, count: 2}
  - signal: connected
  - counter-wait: {counter: arrived, value: 3, blocking: true, result: ok}
  - counter-wait: {counter: arrived, value: 4, blocking: true, timeout: 1s, result: ETIMEDOUT}
  - close: {object: sent, result: EBUSY}
