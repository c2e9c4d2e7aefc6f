# A request for a long message that finds no receive waits with a pointer to its connection. The connection is freed
# when the peer dies, and the request stays. The receive that matches it reads through a NULL MSG endpoint.
# Seen on 1.17.0 and 2.6.0.
format: 1
title: A receive matches a long message whose sender has died
provider: rxm
status: confirmed
seeds: 50
peers:
  remote:
    steps:
      - send: {to: ep, size: 256KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  receiver:
    - repeat: {times: 8, steps: [{poll: cq}, {sleep: 150ms}]}
    - peer-dies: remote
    - repeat: {times: 3, steps: [{sleep: 150ms}, {poll: cq}]}
    - receive: {endpoint: ep, size: 256KiB}
expect:
  - kind: null-dereference
    stack: [rxm_rndv_read, rxm_handle_rndv, rxm_recv]
    unless-fixed: close-drops-requests
