# Two threads sleep in fi_cq_sread, one on each CQ of an endpoint. The one on the transmit CQ takes a message out of tcp,
# writes its completion to the other CQ, and resets tcp's descriptors. Nothing signalled that CQ, so its reader sleeps on.
format: 1
title: A completion that another thread writes does not end a blocking read
provider: rxm
version: 1.14.0
seeds: 200
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: tx, domain: dom, wait-object: true}
  - cq: {name: rx, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, tx-cq: tx, rx-cq: rx}
  - receive: {name: message, endpoint: ep}
threads:
  receiver:
    - poll: {cq: rx, blocking: true, until: message}
  sender:
    - poll: {cq: tx, blocking: true, timeout: 1s}
expect:
  - kind: hang
    unless-fixed: rxm-completion-signals
