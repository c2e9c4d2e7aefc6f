format: 1
title: A short message that does not fit its receive is an error
provider: shm
peers:
  remote:
    steps:
      - send: {to: ep, size: 128}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, size: 64, name: short}
  - wait: {for: short, result: ETRUNC}
