format: 1
title: Messages of every protocol arrive, whether they come before their receives or after
provider: shm
peers:
  remote:
    steps:
      - send: {to: ep, tag: 1}
      - send: {to: ep, tag: 2, size: 1KiB, count: 2}
      - send: {to: ep, tag: 3, delivery-complete: true}
      - send: {to: ep, tag: 4, size: 160KiB, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - repeat: {times: 6, steps: [maybe: [sleep: 1ms, poll: cq]]}
  - receive: {endpoint: ep, tag: 4, size: 160KiB, count: 2, from: remote}
  - receive: {endpoint: ep, tag: 3}
  - receive: {endpoint: ep, tag: 2, size: 1KiB, count: 2}
  - receive: {endpoint: ep, tag: 1}
  - wait: {for: ep, result: ok}
