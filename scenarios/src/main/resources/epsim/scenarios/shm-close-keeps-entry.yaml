# The entry is on none of the shared receive context's queues, and close did not walk sar_list. A debug build asserts.
format: 1
title: Closing in the middle of a segmented message loses its receive entry
provider: shm
version: 1.22.0
seeds: 20
settings: {disable-cma: true}
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, size: 256KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - receive: {endpoint: ep, size: 256KiB}
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
  - close: ep
expect:
  - kind: leak
    unless-fixed: shm-close-frees-entries
