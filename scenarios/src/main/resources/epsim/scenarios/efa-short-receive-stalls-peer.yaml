# When a message fails, the endpoint goes on waiting for its id, so none of that peer's later messages is matched. The
# double free of efa-short-receive-frees-packet-twice comes first, and is switched off here.
format: 1
title: A message that fails holds up its sender's later ones for ever
provider: efa
version: 2.3.1
seeds: 10
with-fixes: [2b1350b47]
settings: {rdma: true}
peers:
  remote:
    steps:
      - wait: ready
      - send: {to: ep, size: 1MiB}
      - wait: failed
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, name: hello}
  - wait: hello
  - sleep: 1s                         # the peer's handshake arrives
  - poll: {cq: cq}
  - sleep: 1s                         # and the peer has ours
  - signal: ready
  - receive: {endpoint: ep, size: 64KiB, name: short}
  - wait: {for: short, result: ETRUNC}
  - signal: failed
  - receive: {endpoint: ep, name: next}
  - wait: next
expect:
  - kind: hang
    unless-fixed: 563a50669
