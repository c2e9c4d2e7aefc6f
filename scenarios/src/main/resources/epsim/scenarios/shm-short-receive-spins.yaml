# cma_copy goes on until it has copied the whole message, although the full buffer takes no more.
format: 1
title: A receive that is too short for a long message spins for ever
provider: shm
status: confirmed
seeds: 10
peers:
  remote:
    steps:
      - send: {to: ep, size: 64KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, size: 8KiB, name: short}
  - wait: short
expect:
  - kind: spin
    stack: [cma_copy]
    unless-fixed: shm-reports-truncation
