# 31d3114b1 took srx_lock out of fi_cntr_wait for the sake of efa-direct. The RDM counter has the same function, so
# its progress now runs beside other threads' sends.
format: 1
title: fi_cntr_wait makes progress without srx_lock
status: unconfirmed
provider: efa
version: main
seeds: 200
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - counter: {name: done, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: done}
threads:
  sender:
    - send: {endpoint: ep, to: remote, count: 4}
  waiter:
    - counter-wait: {counter: done, value: 4, blocking: true}
expect:
  - kind: spin
    stack: [efa_rdm_peer_destruct]
    unless-fixed: counter-wait-locks-progress
