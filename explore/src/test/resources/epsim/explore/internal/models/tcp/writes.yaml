format: 1
title: Writes, injects and acknowledgements go both ways, through a CQ that overflows
provider: tcp
peers:
  remote:
    steps:
      - wait: connected
      - write: {to: ep, region: window, size: 4KiB}
      - read: {from: ep, region: window, size: 128KiB}
      - write: {to: ep, region: window, size: 4KiB, data: true, delivery-complete: true, count: 2}
      - send: {to: ep, data: true, delivery-complete: true}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, size: 2}
  - buffer: {name: memory, size: 128KiB}
  - mr: {name: window, domain: dom, buffer: memory, remote: true}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, inject: true}
  - signal: connected
  - receive: {name: last, endpoint: ep}
  - write: {endpoint: ep, to: remote, inject: true, data: true}
  - write: {name: puts, endpoint: ep, to: remote, size: 128KiB, count: 2}
  - write: {name: acked-put, endpoint: ep, to: remote, delivery-complete: true}
  - send: {name: acked-sends, endpoint: ep, to: remote, delivery-complete: true, count: 3}
  - poll: {cq: cq, remote-writes: 2}
  - wait: {for: [puts, acked-put, acked-sends, last], result: ok}
