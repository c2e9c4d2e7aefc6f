# A generated application. About one run in 25 crashes on a tagged message, with close-unlinks-peers or without.
format: 1
provider: efa
version: 2.2.0
without-fixes: close-unlinks-peers
settings:
  window: 3
  rdma: true
peers:
  peer1:
    steps:
      - wait: go1
      - send: {to: worker1.ep1, tag: 1}
      - send: {to: worker1.ep2, size: 1KiB, count: 2}
      - wait: go2
      - send: {to: worker1.ep2, size: 256KiB, tag: 1}
      - wait: go3
      - send: {to: worker1.ep2, size: 1KiB, tag: 2}
setup:
  - domain: dom1
  - cq: {name: cq1, domain: dom1}
  - cq: {name: cq2, domain: dom1}
  - cq: {name: cq3, domain: dom1}
  - cq: {name: cq4, domain: dom1}
threads:
  worker1:
    steps:
      - endpoint: {name: ep1, domain: dom1, tx-cq: cq1, rx-cq: cq2}
      - write: {endpoint: ep1, to: peer1, count: 2, name: op1}
      - send: {endpoint: ep1, to: peer1, size: 32KiB, count: 3, tag: 1, name: op2}
      - endpoint: {name: ep2, domain: dom1, tx-cq: cq3, rx-cq: cq4}
      - poll: [cq3, cq4]
      - send: {endpoint: ep2, to: peer1, tag: 2, name: op4}
      - signal: go1
      - write: {endpoint: ep1, to: peer1, size: 32KiB, name: op3}
      - close: ep1
      - poll: [cq3, cq4]
      - signal: go2
      - repeat:
          times: 2
          steps:
            - poll: [cq3, cq4]
      - write: {endpoint: ep2, to: peer1, size: 32KiB, name: op5}
      - cancel: op4
      - write: {endpoint: ep2, to: peer1, size: 256KiB, count: 3, name: op6}
      - repeat:
          times: 4
          steps:
            - poll: [cq3, cq4]
      - signal: go3
      - close: ep2
  poller1:
    steps:
      - poll: {cq: cq3, until: worker1}
      - poll: cq3
teardown:
  - close: cq2
  - close: {object: dom1, result: EBUSY}
  - close: cq4
  - close: {object: dom1, result: EBUSY}
  - close: cq1
  - close: cq3
  - close: dom1
faults:
  - peer-dies: peer1
