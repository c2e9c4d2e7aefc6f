# The segments of a message that has no receive stay in their buffers, and from 2.0.0 only the first buffer was
# replaced. Once tcp has none left, no other message comes through, not even the one that the application waits for. The
# default of 4,096 buffers lasts for 586 messages of 128 KiB.
format: 1
title: Waiting segments use up the receive buffers
provider: rxm
version: 2.2.0
seeds: 20
settings: {receive-buffers: 2}
peers:
  remote:
    steps:
      - send: {to: ep, size: 64KiB, tag: 1}
      - send: {to: ep, tag: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: short, endpoint: ep, tag: 2}
  - wait: short
  - receive: {name: long, endpoint: ep, size: 64KiB, tag: 1}
  - wait: long
expect:
  - kind: hang
    unless-fixed: rxm-segments-replace-buffers
