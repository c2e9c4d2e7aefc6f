# A refused packet fails without resource management, and only a new address reaches a restarted peer.
format: 1
provider: efa
peers: [remote]
setup:
  - domain: {name: dom, threading: domain, resource-management: false}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receiver-not-ready
  - send: {name: refused, endpoint: ep, to: remote}
  - wait: {for: refused, result: ENORX}
  - peer-restarts: remote
  - send: {name: lost, endpoint: ep, to: remote, size: 200KiB}
  - wait: {for: lost, result: ECONNABORTED}
  - remove-address: {av: ep, peer: remote}
  - insert-address: {av: ep, peer: remote}
  - send: {name: again, endpoint: ep, to: remote, size: 200KiB}
  - wait: {for: again, result: ok}
  - close: {object: cq, result: EBUSY}
