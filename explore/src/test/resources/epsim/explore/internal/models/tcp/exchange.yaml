format: 1
title: Short and long messages and reads all complete, also when both sides dial at once
provider: tcp
peers:
  remote:
    steps:
      - send: {to: ep, size: 0}
      - send: {to: ep, size: 128KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  app:
    - send: {name: out, endpoint: ep, to: remote, size: 128KiB, count: 2, result: ok}
    - read: {name: rma, endpoint: ep, from: remote, size: 32KiB, result: ok}
    - receive: {name: in, endpoint: ep, size: 128KiB, count: 2, result: ok}
    - wait: {for: out, result: ok}
    - wait: {for: rma, result: ok}
    - wait: {for: in, result: ok}
faults:
  - receiver-not-ready
