format: 1
title: A peer's writes and reads are counted, and a write with data has an entry
provider: shm
peers:
  remote:
    steps:
      - write: {to: ep, region: window, size: 1KiB}
      - read: {from: ep, region: window, size: 160KiB}
      - write: {to: ep, region: window, size: 160KiB, data: true}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, wait-object: true}
  - counter: {name: accessed, domain: dom}
  - buffer: {name: memory, size: 160KiB}
  - mr: {name: window, domain: dom, buffer: memory, remote: true}
  - endpoint: {name: ep, domain: dom, cq: cq, target-counter: accessed}
  - poll: {cq: cq, remote-writes: 1, blocking: true}
  - counter-wait: {counter: accessed, value: 3, result: ok}
