# tcp-mercury-teardown with one mistake: it takes fi_cancel for the end of a receive, and frees the contexts of the
# multi-receive buffers at once. Their cancellations are still in the CQ, and the progress thread follows the pointers.
format: 1
title: A teardown that frees a context before the CQ is drained
provider: tcp
seeds: 100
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
    - free: requests
    - wait: {for: response, poll: false}
    - free: response
teardown:
  - remove-address: {av: av, peer: client}
  - close: ep
  - close: cq
  - close: mr
  - free: pool
  - close: av
  - close: dom
expect:
  - kind: use-after-free
    stack: [handle_completion]
