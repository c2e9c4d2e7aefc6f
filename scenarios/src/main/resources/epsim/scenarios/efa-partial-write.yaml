# A write of two segments posts the first, and finds the queue full for the second. The call releases the op and
# returns -FI_EAGAIN. The first segment's completion is then counted on the next op in that slot, which completes too
# early or never.
format: 1
title: An RDMA write is refused after a part of it was posted
provider: efa
version: 2.5.1
seeds: 200
settings: {rdma: true, rdma-segments: 2, transmit-queue: 3}
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, name: hello}
  - wait: hello
  - sleep: 1s                         # the peer's handshake arrives
  - poll: {cq: cq}
  - poll: {cq: cq}
  - write: {endpoint: ep, to: remote, size: 8KiB, count: 3, name: all}
  - wait: all
expect:
  - kind: double-free
    stack: [efa_rdm_txe_release]
    unless-fixed: a2267bf52
