# MXL's connectionless initiator (dmf-mxl/mxl c2661a91, lib/fabrics/ofi/src/internal/RDMInitiator.cpp).
# One endpoint serves all targets. A grain goes out as an RMA write with remote CQ data and FI_DELIVERY_COMPLETE, and the
# CQ is read one entry at a time. Removing a target is a plain fi_av_remove: MXL leaves it to its caller to let the writes
# end first, as this caller does. The domain owns the regions, so they are closed last.
format: 1
title: MXL's connectionless initiator writes grains to two targets and removes one
provider: efa
seeds: 300
peers: [a, b]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, wait-object: true, size: 8}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - buffer: {name: grain, size: 256KiB}
  - mr: {name: grains, domain: dom, buffer: grain}
  - insert-address: {av: av, peer: a}
  - insert-address: {av: av, peer: b}
  - write: {endpoint: ep, to: a, size: 256KiB, buffer: grain, data: true, delivery-complete: true, name: first}
  - write: {endpoint: ep, to: b, size: 256KiB, buffer: grain, data: true, delivery-complete: true}
  - poll: {cq: cq, batch: 1, blocking: true, timeout: 10ms, until: first}
  - remove-address: {av: av, peer: a}
  - write: {endpoint: ep, to: b, size: 256KiB, buffer: grain, data: true, delivery-complete: true}
  - poll: {cq: cq, batch: 1}
teardown:
  - close: ep
  - close: av
  - close: cq
  - close: grains
  - close: dom
faults:
  - peer-dies: b
