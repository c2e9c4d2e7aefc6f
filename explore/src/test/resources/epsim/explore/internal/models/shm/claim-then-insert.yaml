format: 1
title: A message is claimed before its sender's address is inserted
provider: shm
peers:
  remote:
    steps:
      - send: {to: ep, tag: 1, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - sleep: 1s
  - poll: {cq: cq}
  - sleep: 1s
  - poll: {cq: cq}
  - peek: {endpoint: ep, tag: 1, then: claim}
  - receive: {endpoint: ep, tag: 1}
  - insert-address: {av: ep, peer: remote}
  - close: ep
