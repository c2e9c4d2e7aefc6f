format: 1
title: A send to a peer that has exited fails once
provider: tcp
peers:
  remote:
    steps:
      - send: {to: ep}
      - peer-dies: remote
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - receive: {endpoint: ep}
  - connect: {endpoint: ep, to: remote}
  - sleep: 1s
  - send: {endpoint: ep}
  - send: {endpoint: ep}
