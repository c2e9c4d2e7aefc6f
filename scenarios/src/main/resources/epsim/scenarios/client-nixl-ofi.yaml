# One rail of NIXL's libfabric backend (ai-dynamo/nixl 8770b655a, src/utils/libfabric/libfabric_rail.cpp).
# One mutex covers every post and every read of the CQ. Data moves by writes with remote CQ data and by reads, and a
# notification is a send with remote CQ data, for which receives are posted ahead. The progress thread is joined before
# anything is closed, and the receive pool's region is closed after the endpoint.
# Left out: more rails, device memory, and all but four of the 1,024 posted receives.
format: 1
title: A NIXL rail writes, reads and notifies beside its progress thread
provider: efa
seeds: 300
peers:
  remote:
    steps:
      - write: {to: ep, region: user-region, size: 256KiB, data: true}
      - send: {to: ep, size: 8KiB, data: true}
setup:
  - domain: {name: dom, threading: completion}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - mutex: ep-mutex
  - buffer: {name: pool, size: 32KiB}
  - mr: {name: pool-region, domain: dom, buffer: pool}
  - receive: {endpoint: ep, size: 8KiB, count: 4, buffer: pool}
  - buffer: {name: memory, size: 256KiB}
  - mr: {name: user-region, domain: dom, buffer: memory, remote: true, endpoint: ep}
  - insert-address: {av: av, peer: remote}
threads:
  user:
    - lock:
        mutex: ep-mutex
        steps:
          - one-of:
              - write: {endpoint: ep, to: remote, size: 256KiB, count: 2, data: true, name: transfer}
              - read: {endpoint: ep, from: remote, size: 256KiB, name: transfer}
    - lock:
        mutex: ep-mutex
        steps:
          - send: {endpoint: ep, to: remote, size: 8KiB, data: true}
    - maybe:
        - wait: {for: transfer, poll: false, timeout: 1s}
  progress:
    - poll: {cq: cq, until: user, mutex: ep-mutex}
teardown:
  - close: user-region
  - close: ep
  - close: cq
  - close: av
  - close: pool-region
  - free: pool
  - close: dom
faults:
  - peer-dies: remote
