# The command lies in the sender's region, which fi_av_remove has unmapped.
format: 1
title: A long message from a peer whose address has been removed crashes the reader
provider: shm
status: confirmed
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
  - remove-address: {av: ep, peer: remote}
  - poll: {cq: cq}
expect:
  - kind: segfault
    stack: [smr_progress_cmd]
    unless-fixed: shm-regions-outlive-removal
