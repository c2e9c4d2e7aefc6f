format: 1
provider: efa-direct
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - peer-dies: remote
  - send: {endpoint: ep, to: remote, count: 3, name: lost}
threads:
  reader:
    copies: 2
    steps:
      - wait: {for: lost, result: ECONNABORTED}
