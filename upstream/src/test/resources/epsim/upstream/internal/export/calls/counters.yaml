format: 1
title: Counters reach the number of operations, and no more
provider: rxm
peers:
  remote:
    steps:
      - wait: posted
      - send: {to: ep, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom, wait-object: true}
  - counter: {name: received, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent, receive-counter: received}
  - receive: {endpoint: ep, count: 2}
  - signal: posted
  - counter-wait: {counter: received, value: 2, result: ok}
  - send: {endpoint: ep, to: remote, count: 3}
  - wait: {for: ep, result: ok}
  - counter-wait: {counter: sent, value: 3, result: ok}
  - counter-wait: {counter: sent, value: 3, blocking: true, result: ok}
  - counter-wait: {counter: sent, value: 4, timeout: 5ms, result: ETIMEDOUT}
  - counter-wait: {counter: received, value: 3, timeout: 5ms, result: ETIMEDOUT}
  - poll: {counter: [sent, received]}
