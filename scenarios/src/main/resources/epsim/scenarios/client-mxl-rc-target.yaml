# MXL's connected target (dmf-mxl/mxl c2661a91, lib/fabrics/ofi/src/internal/RCTarget.cpp).
# It listens, opens a CQ, an endpoint and an EQ for the first request, and closes the listener straight after fi_accept.
# Grains then arrive as RMA writes with remote CQ data. The endpoint has only a receive side.
# Left out: the new listener that it opens when the initiator goes away.
format: 1
title: MXL's connected target accepts an initiator and is written to
provider: tcp
seeds: 300
peers:
  initiator:
    steps:
      - connect: listener
      - write: {to: ep, region: grains, size: 256KiB, count: 2, data: true, delivery-complete: true}
setup:
  - domain: dom
  - eq: requests
  - listen: {name: listener, eq: requests}
  - buffer: {name: grain, size: 256KiB}
  - mr: {name: grains, domain: dom, buffer: grain, remote: true}
  - cq: {name: cq, domain: dom, wait-object: true, size: 8}
  - eq: events
  - endpoint: {name: ep, domain: dom, rx-cq: cq, eq: events, type: msg, listener: listener, enable: false}
  - accept: ep
  - close: listener
  - close: requests
  - poll: {cq: cq, eq: events, batch: 1, remote-writes: 1}
teardown:
  - close: ep
  - close: events
  - close: cq
  - close: grains
  - close: dom
faults:
  - peer-dies: initiator
allow:
  # Closing the listener before a request has been read leaks that request's socket.
  - close-drops-accepted-sockets
