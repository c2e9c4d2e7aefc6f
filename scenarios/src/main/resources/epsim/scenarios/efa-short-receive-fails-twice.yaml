# A receive that is too short for a waiting long-read message gets an error entry, and the call fails as well. The
# application frees the context of a call that failed, and then reads it from the CQ. The double free of efa-short-
# receive-frees-packet-twice comes first, and is switched off here.
format: 1
title: A receive fails both in its call and in the CQ
provider: efa
version: 2.4.0
seeds: 10
with-fixes: [2b1350b47]
settings: {rdma: true}
peers:
  remote:
    steps:
      - wait: ready
      - send: {to: ep, size: 1MiB}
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
  - sleep: 1s                         # the request arrives
  - poll: {cq: cq}
  - receive: {endpoint: ep, size: 64KiB, name: short, result: [ok, ETRUNC]}
  - wait: short
  - free: short
  - poll: {cq: cq}
expect:
  - kind: use-after-free
    stack: [handle_completion]
    unless-fixed: 9ed846697
