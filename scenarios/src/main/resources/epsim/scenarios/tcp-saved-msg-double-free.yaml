# A tagged message without a receive is saved as it comes in. If the connection ends in the middle of it,
# xnet_complete_rx frees its entry and leaves it on the queue of saved messages, so closing the endpoint frees it again.
# Seen on 2.6.0. A receive that is posted in between gets the freed entry, which is then on two queues.
format: 1
title: A sender that dies in the middle of an unexpected message makes close free it twice
provider: tcp
status: confirmed
seeds: 300
peers:
  remote:
    steps:
      - wait: greeted
      - send: {to: ep, tag: 7, size: 128KiB}
      - wait: polled
      - peer-dies: remote
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  app:
    - send: {name: greeting, endpoint: ep, to: remote}
    - wait: greeting
    - signal: greeted
    - poll: cq
    - signal: polled
    - poll: {cq: cq, until: remote}
    - repeat: {times: 3, steps: [{poll: cq}]}
    - maybe: {receive: {endpoint: ep, tag: 7, size: 128KiB}}
expect:
  - kind: double-free
    stack: [xnet_free_xfer, xnet_srx_cleanup_saved, xnet_srx_close, xnet_rdm_close]
    unless-fixed: partial-message-leaves-queue
