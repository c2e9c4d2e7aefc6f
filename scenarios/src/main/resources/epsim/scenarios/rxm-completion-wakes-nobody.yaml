# One thread sleeps in fi_cq_sread on the receive CQ. Another reads the transmit CQ, and so takes the message out of tcp
# and writes the receive's completion. That did not signal the wait object, and tcp's descriptors are quiet again.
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
  - cq: {name: tx, domain: dom}
  - cq: {name: rx, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, tx-cq: tx, rx-cq: rx}
  - receive: {name: message, endpoint: ep}
threads:
  receiver:
    - poll: {cq: rx, blocking: true, until: message}
  sender:
    - poll: {cq: tx, until: receiver}
expect:
  - kind: hang
    unless-fixed: rxm-completion-signals
