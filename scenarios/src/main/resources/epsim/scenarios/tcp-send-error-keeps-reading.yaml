# A send to a peer that has exited fails, and that takes the socket out of the poll set while the peer's last message
# is still in it.
format: 1
title: A failed send hides the peer's last message
provider: tcp
version: 1.11.2
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep}
      - peer-dies: remote
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - receive: {name: farewell, endpoint: ep}
  - connect: {endpoint: ep, to: remote}
  - sleep: 1s
  - send: {endpoint: ep}
  - wait: farewell
expect:
  - kind: hang
    unless-fixed: tcp-send-error-keeps-reading
