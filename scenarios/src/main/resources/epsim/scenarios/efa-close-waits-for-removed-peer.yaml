# Removing an address releases an op whose receipt is with the device, and leaves it on the list that close waits for.
# Since 942a69982 the receipt's completion no longer finds the op, so nothing ever takes it off.
format: 1
title: Close waits for ever for the receipt to a removed address
status: unconfirmed
provider: efa
version: main
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, delivery-complete: true}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, name: message}
  - wait: message
  - remove-address: {av: ep, peer: remote}
  - close: ep
expect:
  - kind: spin
    stack: [efa_rdm_ep_wait_send]
    unless-fixed: removal-unlists-acks
