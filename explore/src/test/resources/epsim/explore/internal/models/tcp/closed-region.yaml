format: 1
title: A write to a closed region ends the connection, and leaves the memory alone
provider: tcp
peers:
  remote:
    steps:
      - wait: closed
      - write: {to: ep, region: window}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - buffer: {name: memory, size: 64}
  - mr: {name: window, domain: dom, buffer: memory, remote: true}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - connect: {endpoint: ep, to: remote}
  - receive: {name: pending, endpoint: ep}
  - close: window
  - free: memory
  - signal: closed
  - wait: {for: pending, result: ECANCELED}
