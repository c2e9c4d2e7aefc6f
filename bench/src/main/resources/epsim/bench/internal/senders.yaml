format: 1
title: Each thread opens an endpoint, sends, waits and closes
provider: efa
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
threads:
  sender:
    copies: $ENDPOINTS
    steps:
      - cq: {name: cq, domain: dom}
      - endpoint: {name: ep, domain: dom, cq: cq}
      - send: {endpoint: ep, to: remote, size: 1KiB, count: $SENDS}
      - wait: ep
      - close: ep
      - close: cq
teardown:
  - close: dom
