# A request for a long message that a peek has claimed keeps a pointer to its connection. The connection is freed when
# the peer dies, and receiving the claimed message then reads through a NULL MSG endpoint. The request is on no queue,
# so the fix for rxm-rendezvous-stale-request does not reach it.
format: 1
title: A claimed long message is received after its sender has died
provider: rxm
status: confirmed
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, size: 256KiB, tag: 1}
      - send: {to: ep, tag: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: short, endpoint: ep, tag: 2}
  - wait: short
  - peek: {name: long, endpoint: ep, tag: 1, then: claim}
  - peer-dies: remote
  - repeat: {times: 4, steps: [{sleep: 150ms}, {poll: cq}]}
  - claim: {peek: long, size: 256KiB}
expect:
  - kind: null-dereference
    stack: [rxm_rndv_read, rxm_handle_rndv]
    unless-fixed: rendezvous-checks-connection
