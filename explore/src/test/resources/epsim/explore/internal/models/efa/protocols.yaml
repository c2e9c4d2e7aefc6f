# Every call in every size class, in both directions. The test adds the settings.
format: 1
provider: efa
peers:
  remote:
    steps:
      - send: {to: ep, size: 192KiB, tag: 1, delivery-complete: true}
      - sleep: 1s                     # a long read needs the handshake
      - send: {to: ep, size: 1MiB, tag: 2, data: true}
      - send: {to: ep, size: 128KiB, tag: 3}
      - send: {to: ep, size: 1KiB, count: 2, delivery-complete: true}
      - send: {to: ep, tag: 4}
      - write: {to: ep, region: region, size: 1KiB, data: true, delivery-complete: true}
      - write: {to: ep, region: region, size: 320KiB, data: true}
      - read: {from: ep, region: region, size: 320KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - counter: {name: moved, domain: dom}
  - buffer: {name: memory, size: 320KiB}
  - mr: {name: region, domain: dom, buffer: memory, remote: true}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent, rma-counter: moved}
threads:
  owner:
    - send: {endpoint: ep, to: remote, size: 192KiB, delivery-complete: true, name: long}
    - send: {endpoint: ep, to: remote, delivery-complete: true, data: true, name: short}
    - send: {endpoint: ep, to: remote, inject: true}
    - write: {endpoint: ep, to: remote, size: 1KiB, delivery-complete: true, name: small-write}
    - write: {endpoint: ep, to: remote, size: 320KiB, data: true, name: large-write}
    - read: {endpoint: ep, from: remote, size: 1KiB, name: small-read}
    - read: {endpoint: ep, from: remote, size: 320KiB, name: large-read}
    - receive: {endpoint: ep, size: 192KiB, tag: 1, name: first}
    - receive: {endpoint: ep, size: 1MiB, tag: 2, name: second}
    - multi-receive: {endpoint: ep, size: 2KiB, name: many}
    - receive: {endpoint: ep, tag: 4, name: last}
    - wait: {for: [first, second, many, last], result: ok}
    - send: {endpoint: ep, to: remote, size: 1MiB, name: read-by-peer}
    - peek: {endpoint: ep, tag: 3, then: claim, name: third}
    - wait: {for: third, result: ok}
    - claim: {peek: third, size: 128KiB}
    - wait: {for: [third, read-by-peer, long, short, small-write, large-write, small-read, large-read], result: ok}
    - counter-wait: {counter: sent, value: 4, result: ok}
    - counter-wait: {counter: moved, value: 4, result: ok}
    - poll: {cq: cq, remote-writes: 2}
