# The way Mercury (mercury-hpc/mercury, src/na/na_ofi.c) shuts down: cancel the multi-receive buffers and the other
# receives, signal the CQ to wake the progress thread, wait until every completion has been handled, free the contexts,
# and close the endpoint, the CQ, the memory pool and the domain. Requests may still be coming in,
# from a client that is connected already: one that connects meanwhile can meet tcp-accept-before-close.
format: 1
title: Mercury's teardown drains the CQ before it frees its contexts
provider: tcp
seeds: 500
peers:
  client:
    steps:
      - send: {to: ep, tag: 2}
      - send: {to: ep, size: 1KiB, count: 3}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom, wait-object: true}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - insert-address: {av: av, peer: client}
  - receive: {name: greeting, endpoint: ep, tag: 2}
  - wait: greeting
  - buffer: {name: pool, size: 4KiB}
  - mr: {name: mr, domain: dom, buffer: pool}
  - multi-receive: {name: requests, endpoint: ep, size: 2KiB, min-free: 1024, count: 2}
  - receive: {name: response, endpoint: ep, from: client, tag: 1, size: 4KiB, buffer: pool}
threads:
  progress:
    - poll: {cq: cq, blocking: true, timeout: 1s, until: [requests, response]}
  finalize:
    - cancel: requests
    - cancel: response
    - cq-signal: cq
    - wait: {for: requests, poll: false}
    - wait: {for: response, poll: false}
    - free: requests
    - free: response
teardown:
  - remove-address: {av: av, peer: client}
  - close: ep
  - close: cq
  - close: mr
  - free: pool
  - close: av
  - close: dom
