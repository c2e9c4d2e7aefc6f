# A domain counts its long-read messages in flight, under srx_lock. Since 54538dd0b that lock does nothing under
# FI_THREAD_COMPLETION. No release has both.
format: 1
title: Two threads with a CQ each send a long-read message
provider: efa
version: main
seeds: 50
settings: {rdma: true}
without-fixes: [22f16d7bf]
peers: [remote]
setup:
  - domain: {name: dom, threading: completion}
threads:
  sender:
    copies: 2
    steps:
      - cq: {name: cq, domain: dom}
      - endpoint: {name: ep, domain: dom, cq: cq}
      - write: {endpoint: ep, to: remote, name: hello}   # it completes only after the handshake
      - wait: hello
      - send: {endpoint: ep, to: remote, size: 1MiB, name: long}
      - wait: long
expect:
  - kind: data-race
    unless-fixed: 22f16d7bf
