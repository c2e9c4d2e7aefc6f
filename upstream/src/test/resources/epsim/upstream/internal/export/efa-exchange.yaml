format: 1
title: Short and long messages in both directions
provider: efa
peers:
  remote:
    steps:
      - wait: sent
      - send: {to: ep, size: 320KiB}
      - send: {to: ep, size: 100, tag: 7}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: one-packet, endpoint: ep, to: remote, size: 64KiB}
  - wait: one-packet
  - send: {name: two-packets, endpoint: ep, to: remote, size: 65537}
  - wait: two-packets
  - send: {name: two-windows, endpoint: ep, to: remote, size: 320KiB, tag: 1}
  - wait: two-windows
  - signal: sent
  - receive: {name: long, endpoint: ep, size: 320KiB}
  - receive: {name: short, endpoint: ep, size: 100, tag: 7}
  - wait: long
  - wait: short
