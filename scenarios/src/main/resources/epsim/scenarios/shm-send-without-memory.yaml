# The pool of pending entries gets its first region at the first long transfer, and shm only asserts that it did.
format: 1
title: A long send writes through NULL when memory is short
provider: shm
status: confirmed
seeds: 5
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - allocation-fails
  - send: {endpoint: ep, to: remote, size: 64KiB}
expect:
  - kind: null-dereference
    stack: [smr_do_iov]
    unless-fixed: shm-checks-pending-entry
