# A read that finds the end of the stream sets no errno, but the handshake takes errno for its result. If another
# socket has left EAGAIN there, the handshake tries again for ever.
format: 1
title: A handshake that its peer cuts short never ends
provider: tcp
version: 2.1.0
seeds: 500
peers:
  remote:
    steps:
      - wait: dialled
      - peer-dies: remote
  chatty:
    steps:
      - wait: dialled
      - send: {to: busy, size: 4KiB, count: 4}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - endpoint: {name: busy, domain: dom, cq: cq, type: msg}
  - connect: {endpoint: busy, to: chatty}
  - receive: {endpoint: busy, size: 4KiB, count: 4}
  - signal: dialled
  - connect: {endpoint: ep, to: remote}
expect:
  - kind: hang
    unless-fixed: tcp-handshake-ignores-old-errno
