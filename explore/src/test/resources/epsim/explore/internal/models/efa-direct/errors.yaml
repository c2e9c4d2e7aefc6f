format: 1
provider: efa-direct
settings: {packet-size: 8928, transmit-queue: 1}
peers:
  remote:
    steps:
      - send: {to: ep, size: 100}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, size: 1}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, size: 99, name: short}
  - cancel: {operation: short, result: ENOSYS}
  - wait: {for: short, result: EMSGSIZE}
  - send: {endpoint: ep, to: remote, size: 8928, name: longest}
  - send: {endpoint: ep, to: remote, result: EAGAIN}
  - wait: {for: longest, result: ok}
  - send: {endpoint: ep, to: remote, size: 8929, name: too-long}
  - wait: {for: too-long, result: EMSGSIZE}
  - peer-dies: remote
  - write: {endpoint: ep, to: remote, name: lost}
  - wait: {for: lost, result: ECONNABORTED}
