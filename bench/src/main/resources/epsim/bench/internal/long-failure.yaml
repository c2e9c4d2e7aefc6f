# A failure at the end of a long run.
format: 1
provider: efa
version: 2.1.0
peers: [r]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: r, count: $SENDS}
  - wait: ep
  - close: ep
  - close: ep
