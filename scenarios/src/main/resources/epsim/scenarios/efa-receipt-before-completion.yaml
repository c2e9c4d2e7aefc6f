# A receipt releases its send, although the send's packet may not have completed. That completion is then counted on
# the send that has taken the slot. When a packet of that one is refused, it seems to have no other, and is released
# too early in turn.
format: 1
title: A receipt overtakes the completion of its send
provider: efa
version: 2.4.0
seeds: 1000
peers: [remote]
setup:
  - domain: {name: dom, resource-management: false}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, name: hello}
  - wait: hello
  - sleep: 1s                         # the peer's handshake arrives
  - poll: {cq: cq}
  - send: {endpoint: ep, to: remote, delivery-complete: true, name: first}
  - wait: first
  - send: {endpoint: ep, to: remote, size: 192KiB, name: refused}
  - sleep: 1s                         # the CTS arrives
  - receiver-not-ready
  - wait: refused
  - send: {endpoint: ep, to: remote, size: 64KiB, name: next}
  - wait: next
  - sleep: 1s
  - poll: {cq: cq}
expect:
  - kind: double-free
    stack: [efa_rdm_txe_release]
    unless-fixed: 95bc897c1
