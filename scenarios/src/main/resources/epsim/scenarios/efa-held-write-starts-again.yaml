# A write waits for the peer's handshake, and progress then posts it. If the queue has room for only a part, the next
# try starts from the beginning, although that part is with the device. The write then completes while a segment is
# still to be sent.
format: 1
title: A write that waited for the handshake posts a segment twice
status: unconfirmed
provider: efa
version: latest
seeds: 300
settings: {rdma: true, rdma-segments: 2, transmit-queue: 4}
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - buffer: {name: memory, size: 8KiB}
  - write: {endpoint: ep, to: remote, size: 8KiB, buffer: memory, count: 2, name: both}
  - wait: both
  - free: memory
  - sleep: 1s
expect:
  - kind: use-after-free
    unless-fixed: held-rdma-resumes
