# A write waits for its peer's handshake, and asks for it only if no request has gone to that peer yet. If an earlier
# request fails, nothing tells the write, which neither completes nor fails.
format: 1
title: A write waits for ever for the handshake of a peer that has died
status: confirmed
provider: efa
version: latest
seeds: 10
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - peer-dies: remote
  - send: {endpoint: ep, to: remote}
  - write: {endpoint: ep, to: remote, name: held}
  - wait: held
expect:
  - kind: hang
    unless-fixed: lost-request-frees-held-ops
