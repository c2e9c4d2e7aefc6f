# An enable fails while another endpoint has QP 0.
format: 1
provider: efa
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - qp-start-fails
  - endpoint: {name: failed, domain: dom, cq: cq, result: EINVAL}
  - send: {name: short, endpoint: ep, to: remote}
  - wait: short
