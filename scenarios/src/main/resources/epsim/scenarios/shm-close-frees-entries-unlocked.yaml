# Close walked sar_list without the lock that progress holds.
format: 1
title: Close and a CQ reader both free the entry of a segmented message
provider: shm
version: 2.1.0
seeds: 400
settings: {disable-cma: true}
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, size: 128KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - receive: {endpoint: ep, size: 128KiB}
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
  - sleep: 1s
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: cq}
expect:
  - kind: double-free
    unless-fixed: shm-close-locks-entries
