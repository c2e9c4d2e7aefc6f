# Reading a counter polls the device queues of its endpoints without their locks. A thread that
# reads such a CQ at the same time goes on with the other thread's open poll, so that one
# completion is handled twice, or one thread follows the entry that the other has left.
format: 1
title: One thread reads a counter while another reads its CQ
provider: efa-direct
version: 2.3.1
memory: asan
seeds: 100
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent}
  - send: {endpoint: ep, to: remote}
  - sleep: 1s
threads:
  counter:
    - poll: {counter: sent}
  reader:
    - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [efa_cq_poll_ibv_cq]
    unless-fixed: counter-takes-cq-lock
