# util_cancel_src finds the receive context from an array of queues inside it, and always takes that for the array of
# tagged receives. For an untagged receive the result is off by one array, and the CQ that it leads to is NULL.
# efa and shm share this code.
format: 1
title: Cancelling an untagged receive from a named source crashes
provider: rxm
status: confirmed
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: rx, endpoint: ep, from: remote}
  - cancel: rx
expect:
  - kind: null-dereference
    stack: [util_cancel_entry, util_cancel_src, util_srx_cancel]
    unless-fixed: cancel-finds-its-context
