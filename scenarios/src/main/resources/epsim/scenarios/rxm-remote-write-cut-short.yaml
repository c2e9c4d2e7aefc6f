# A peer's write with remote CQ data has an entry in tcp's CQ, and no context. If the connection ends in the middle of
# the write, that entry is an error, and rxm reads its state from the context. Here the peer dies. Closing the endpoint
# does the same.
format: 1
title: A peer's write with data that is cut short follows NULL
provider: rxm
status: confirmed
seeds: 100
peers:
  remote:
    steps:
      - send: {to: ep}
      - wait: connected
      - write: {to: ep, region: target, size: 256KiB, data: true}
      - signal: sent
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - buffer: {name: memory, size: 256KiB}
  - mr: {name: target, domain: dom, buffer: memory, remote: true}
  - receive: {name: greeting, endpoint: ep}
  - wait: greeting
  - signal: connected
  - wait: sent
  - poll: cq
  - peer-dies: remote
  - repeat: {times: 4, steps: [{sleep: 150ms}, {poll: cq}]}
expect:
  - kind: null-dereference
    stack: [rxm_handle_comp_error]
    unless-fixed: remote-write-error-dropped
