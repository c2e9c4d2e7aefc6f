format: 1
provider: efa-direct
peers:
  remote:
    steps:
      - send: {to: ep, size: 1MiB, data: true}
      - write: {to: ep, region: window, size: 4KiB, data: true}
      - read: {from: ep, region: window, size: 4KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom}
  - buffer: {name: memory, size: 4KiB}
  - mr: {name: window, domain: dom, buffer: memory, remote: true}
  - endpoint: {name: ep, domain: dom, cq: cq, rma-counter: done}
  - receive: {endpoint: ep, size: 1MiB, name: incoming}
  - send: {endpoint: ep, to: remote, size: 16, inject: true}
  - send: {endpoint: ep, to: remote, size: 64KiB, name: outgoing}
  - write: {endpoint: ep, to: remote, size: 64KiB, data: true, name: written}
  - read: {endpoint: ep, from: remote, size: 64KiB, name: fetched}
  - counter-wait: {counter: done, value: 2, result: ok}
  - wait: {for: [incoming, outgoing, written, fetched], result: ok}
  - poll: {cq: cq, remote-writes: 1}
