# A message that finds no receive is filed under its sender's fi_addr_t. If the sender is not yet in the AV, it has
# none, and a later receive from that sender did not match the message. MPI meets this at its start.
format: 1
title: A message from a peer that is inserted later never matches
provider: rxm
version: 1.14.0
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - repeat: {times: 8, steps: [{poll: cq}, {sleep: 150ms}]}
  - receive: {name: message, endpoint: ep, from: remote}
  - wait: message
expect:
  - kind: hang
    unless-fixed: rxm-unexpected-source
