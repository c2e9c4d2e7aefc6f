# The close of a CQ destroys the device's queue before it asks whether an endpoint is bound. An
# endpoint that is not enabled has no QP to protect that queue, so the close is refused too late,
# and the endpoint's own close polls a ring that is no longer mapped.
format: 1
title: A refused close of a CQ has already destroyed the device's queue
provider: efa-direct
version: 2.5.1
memory: asan
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
  - close: {object: cq, result: EBUSY}
  - close: ep
expect:
  - kind: segfault
    stack: [efa_cq_poll_ibv_cq, efa_ep_close]
    unless-fixed: cq-close-checks-first
