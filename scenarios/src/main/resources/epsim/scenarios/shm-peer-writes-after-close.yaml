# The command stays in the peer's queue, and the peer copies straight into the application's memory. By then the
# application has freed it, as the manual allows.
format: 1
title: A peer fills the buffer of a read after its endpoint has closed
provider: shm
status: unconfirmed
memory: asan
seeds: 40
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - buffer: {name: data, size: 64KiB}
  - read: {endpoint: ep, from: remote, size: 64KiB, buffer: data}
  - close: ep
  - free: data
  - sleep: 1s
expect:
  - kind: use-after-free
    stack: [smr_progress_iov]
    unless-fixed: shm-close-revokes-commands
