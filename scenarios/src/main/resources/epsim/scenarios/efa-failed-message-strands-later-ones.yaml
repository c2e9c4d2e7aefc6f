# 563a50669 lets a peer's messages go on after one has failed, but not if that one has waited in the reorder buffer.
# The messages behind it then stay there for ever.
format: 1
title: A message that fails strands those that wait behind it
status: confirmed
provider: efa
version: latest
seeds: 100
settings: {rdma: true}
peers:
  remote:
    steps:
      - wait: ready
      - send: {to: ep}
      - send: {to: ep, size: 1MiB}
      - send: {to: ep}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, name: hello}
  - wait: hello
  - sleep: 1s                         # the peer's handshake arrives
  - poll: {cq: cq}
  - sleep: 1s
  - receive: {endpoint: ep, count: 3, name: all}
  - signal: ready
  - wait: all
expect:
  - kind: hang
    unless-fixed: failed-message-keeps-order
