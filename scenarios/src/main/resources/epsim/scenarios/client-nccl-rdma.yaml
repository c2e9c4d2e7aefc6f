# The rdma protocol of NCCL's libfabric plugin (aws/aws-ofi-nccl 2daf7d30, src/nccl_ofi_rdma.cpp and src/cm), on one rail.
# Each proxy thread has a CQ with three endpoints: connection set-up, control and data. A receiver announces its buffer by
# writing into the sender's mailbox, and the data follows as a write with remote CQ data. A short message goes out at once,
# as a send with remote CQ data. The endpoints are closed before their receive buffers; a provider that binds regions
# gets the other order.
# Left out: more rails, device memory, and the read from itself with which a receiver flushes a GPU's buffer.
format: 1
title: NCCL's proxy threads exchange data by RMA writes
provider: efa
seeds: 300
peers:
  remote:
    steps:
      - send: {to: "proxy[*].cm", size: 256}
      - write: {to: "proxy[0].control", region: "proxy[0].mailbox", size: 64}
      - write: {to: "proxy[0].data", region: "proxy[0].tensor", size: 256KiB, data: true}
      - send: {to: "proxy[1].data", size: 8KiB, data: true}
setup:
  - domain: {name: dom, threading: completion}
threads:
  proxy:
    copies: 2
    steps:
      - cq: {name: cq, domain: dom, size: 12288}
      - endpoint: {name: data, domain: dom, cq: cq}
      - endpoint: {name: control, domain: dom, cq: cq}
      - endpoint: {name: cm, domain: dom, cq: cq}
      - buffer: {name: eager, size: 16KiB}
      - mr: {name: eager-region, domain: dom, buffer: eager}
      - buffer: {name: slots, size: 4KiB}
      - mr: {name: mailbox, domain: dom, buffer: slots, remote: true}
      - buffer: {name: user, size: 256KiB}
      - mr: {name: tensor, domain: dom, buffer: user, remote: true}
      - receive: {endpoint: data, size: 8KiB, count: 2, buffer: eager}
      - receive: {endpoint: control, size: 256}
      - receive: {endpoint: cm, size: 256, name: answer}
      - send: {endpoint: cm, to: remote, size: 256, name: hello}
      - wait: {for: [hello, answer], timeout: 1s}
      - write: {endpoint: control, to: remote, size: 64}
      - send: {endpoint: data, to: remote, size: 8KiB, data: true}
      - write: {endpoint: data, to: remote, size: 256KiB, data: true, name: transfer}
      - maybe:
          - wait: {for: transfer, timeout: 1s}
      - close: cm
      - close: control
      - close: data
      - close: eager-region
      - free: eager
      - close: mailbox
      - close: tensor
      - close: cq
teardown:
  - close: dom
faults:
  - peer-dies: remote
