# Removing the address unmaps the region in which the message's command lies. Close then discarded the message, which
# reads that command.
format: 1
title: Close hands an unexpected message back to a peer that was removed
provider: shm
version: 2.5.1
seeds: 10
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, size: 64KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
  - remove-address: {av: ep, peer: remote}
  - close: ep
expect:
  - kind: segfault
    stack: [smr_discard, util_srx_close]
    unless-fixed: shm-close-drops-unexpected
