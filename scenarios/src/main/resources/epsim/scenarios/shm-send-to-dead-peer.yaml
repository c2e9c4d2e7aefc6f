# Nothing looks whether a peer is alive, so the send gets neither a completion nor an error. It also keeps one of the
# endpoint's commands, and once all are kept, no peer can be sent a long message.
format: 1
title: A long send to a peer that has died never ends
provider: shm
status: confirmed
seeds: 5
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - peer-dies: remote
  - send: {endpoint: ep, to: remote, size: 64KiB, name: long}
  - wait: long
expect:
  - kind: hang
    unless-fixed: shm-dead-peer-fails-transfers
