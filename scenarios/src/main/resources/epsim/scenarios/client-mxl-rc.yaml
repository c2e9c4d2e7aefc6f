# MXL's connected initiator (dmf-mxl/mxl c2661a91, lib/fabrics/ofi/src/internal/RCInitiator.cpp).
# Each target has an endpoint with only a transmit side, and all share one CQ and one EQ. A grain goes out as an RMA
# write with remote CQ data and FI_DELIVERY_COMPLETE. Removing a target shuts its endpoint down, reads the CQ until it is
# empty and closes the endpoint. The domain owns the regions, so they are closed last.
# Left out: the retry after five seconds when a connection cannot be made.
format: 1
title: MXL's connected initiator writes grains to two targets and removes one
provider: tcp
seeds: 300
peers: [a, b]
setup:
  - domain: dom
  - eq: eq
  - cq: {name: cq, domain: dom, wait-object: true, size: 8}
  - buffer: {name: grain, size: 256KiB}
  - mr: {name: grains, domain: dom, buffer: grain}
  - endpoint: {name: to-a, domain: dom, tx-cq: cq, eq: eq, type: msg, enable: false}
  - endpoint: {name: to-b, domain: dom, tx-cq: cq, eq: eq, type: msg, enable: false}
  - connect: {endpoint: to-a, to: a}
  - connect: {endpoint: to-b, to: b}
  - repeat:
      times: 2
      until-error: to-b
      steps:
        - write: {endpoint: to-a, size: 256KiB, buffer: grain, data: true, delivery-complete: true}
        - write: {endpoint: to-b, size: 256KiB, buffer: grain, data: true, delivery-complete: true}
        - poll: {cq: cq, eq: eq, batch: 1}
        - poll: {cq: cq, batch: 1, blocking: true, timeout: 10ms}
  - shutdown: to-b
  - poll: {cq: cq, eq: eq}
  - close: to-b
teardown:
  - close: to-a
  - close: eq
  - close: cq
  - close: grains
  - close: dom
faults:
  - peer-dies: b
