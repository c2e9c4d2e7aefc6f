# The header of a message is read at once, and its payload when there is a receive. An empty message has no payload to
# make the socket readable again.
format: 1
title: An empty message that comes before its receive is never delivered
provider: tcp
version: 1.12.1
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, size: 0}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - connect: {endpoint: ep, to: remote}
  - sleep: 1s
  - poll: cq
  - receive: {name: rx, endpoint: ep}
  - wait: rx
expect:
  - kind: hang
    unless-fixed: tcp-unmatched-header-retried
