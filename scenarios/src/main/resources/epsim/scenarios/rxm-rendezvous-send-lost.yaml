# Once its request is written, a long send waits for the peer's answer, and tcp has no operation for it. Losing the
# connection cancels only tcp's operations, so the send gets neither a completion nor an error.
# Seen on 1.17.0 and 2.6.0.
format: 1
title: A long send never completes if its peer dies before reading it
provider: rxm
status: confirmed
seeds: 50
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: long, endpoint: ep, to: remote, size: 256KiB}
  - peer-dies: remote
  - wait: long
expect:
  - kind: hang
    unless-fixed: close-ends-rendezvous
