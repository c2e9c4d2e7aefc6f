# A receive that takes over a message in the middle is not cut down to the message's length. The next read of the
# socket also takes the message behind it.
format: 1
title: A long receive swallows the message after its own
provider: tcp
version: 1.18.1
seeds: 200
peers:
  remote:
    steps:
      - wait: greeted
      - send: {to: ep, tag: 7, size: 4KiB, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: greeting, endpoint: ep, to: remote}
  - wait: greeting
  - signal: greeted
  - wait: remote
  - poll: cq
  - receive: {name: both, endpoint: ep, tag: 7, size: 16KiB, count: 2}
  - wait: both
expect:
  - kind: hang
    unless-fixed: tcp-saved-msg-overread
