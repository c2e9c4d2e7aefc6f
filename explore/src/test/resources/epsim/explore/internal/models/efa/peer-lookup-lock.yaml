# Two threads make their first sends to one address, and the handshake reaches only one of two peers.
format: 1
provider: efa
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
threads:
  sender:
    copies: 2
    steps:
      - send: {name: long, endpoint: ep, to: remote, size: 128KiB}
      - wait: long
