# Binding adds the endpoint to the CQ's wait object, and nothing takes it out.
format: 1
title: A blocking read drives an endpoint that has been closed
provider: shm
status: confirmed
memory: asan
seeds: 10
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - close: ep
  - poll: {cq: cq, blocking: true, timeout: 1s}
expect:
  - kind: use-after-free
    stack: [util_wait_yield_run]
    unless-fixed: shm-close-leaves-wait-objects
