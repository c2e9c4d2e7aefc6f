format: 1
title: Tags and sources match in any order, and a multi-receive buffer is released when it is full
provider: tcp
peers:
  first:
    steps:
      - send: {to: ep, tag: 1, size: 32KiB}
      - send: {to: ep, tag: 2}
  second:
    steps:
      - send: {to: ep, tag: 2, size: 32}
      - send: {to: ep, size: 64, count: 3}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  app:
    - insert-address: {av: ep, peer: first}
    - receive: {name: two, endpoint: ep, from: first, tag: 2}
    - wait: {for: two, result: ok}
    - receive: {name: one, endpoint: ep, tag: 1, size: 32KiB}
    - receive: {name: short, endpoint: ep, from: second, tag: 2, size: 32}
    - multi-receive: {name: many, endpoint: ep, size: 200, min-free: 64}
    - wait: {for: one, result: ok}
    - wait: {for: short, result: ok}
    - wait: {for: many, result: ok}
