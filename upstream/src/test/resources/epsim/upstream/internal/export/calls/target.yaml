format: 1
title: A peer reads and writes a region
provider: rxm
peers:
  remote:
    steps:
      - wait: known
      - read: {from: ep, region: target, size: 1KiB}
      - write: {to: ep, region: target, size: 1KiB, delivery-complete: true}
      - write: {to: ep, region: target, size: 1KiB, count: 2, data: true}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - buffer: {name: memory, size: 1KiB}
  - mr: {name: target, domain: dom, buffer: memory, remote: true, endpoint: ep}
  - send: {endpoint: ep, to: remote, name: hello}
  - wait: {for: hello, result: ok}
  - signal: known
  - poll: {cq: cq, remote-writes: 2}
