# The peer's host restarts after it has got the connection request, and sends nothing more. The endpoint stays in the
# middle of its handshake, and never dials again. 2.2.0 switched keepalive on, but for the accepting side.
format: 1
title: A connection request that is lost blocks every send to that peer
provider: tcp
version: 2.3.1
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - request-lost
  - send: {name: greeting, endpoint: ep, to: remote}
  - wait: greeting
expect:
  - kind: hang
    unless-fixed: tcp-handshake-keepalive
