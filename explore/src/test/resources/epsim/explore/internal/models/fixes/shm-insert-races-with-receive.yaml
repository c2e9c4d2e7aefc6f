# fi_av_insert called util_foreach_unspec without the endpoint's lock.
format: 1
title: Inserting an address walks the unexpected messages while a receive takes one
provider: shm
version: 2.2.0
seeds: 40
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - sleep: 1s
  - poll: {cq: cq}
  - sleep: 1s
  - poll: {cq: cq}
threads:
  resolver:
    - insert-address: {av: ep, peer: remote}
  receiver:
    - receive: {endpoint: ep}
expect:
  - kind: data-race
    unless-fixed: shm-insert-locks-srx
