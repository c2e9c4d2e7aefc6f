# A message that is too far ahead for the reorder window keeps the device's buffer that it came in. When such messages
# have all the buffers, the one that they wait for can never arrive.
format: 1
title: Messages beyond the reorder window use up the receive buffers
provider: efa
version: 2.4.0
seeds: 50
settings: {reorder-window: 1, receive-queue: 2}
peers:
  remote:
    steps:
      - send: {to: ep, count: 4}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, count: 4, name: all}
  - wait: all
expect:
  - kind: hang
    unless-fixed: 331a17fb0
