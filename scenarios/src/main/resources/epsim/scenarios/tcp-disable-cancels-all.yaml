# The end of a connection is reported only in the EQ. Its receives stay queued until the endpoint is closed.
format: 1
title: A receive never ends after its peer has died
provider: tcp
version: 1.11.2
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - connect: {endpoint: ep, to: remote}
  - receive: {name: rx, endpoint: ep}
  - peer-dies: remote
  - wait: rx
expect:
  - kind: hang
    unless-fixed: tcp-disable-cancels-all
