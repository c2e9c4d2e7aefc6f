# A write that was refused half-way keeps its op until the posted segment ends. If that fails, the application gets an
# error entry for a call that has failed already, and whose context it has freed. No release has this bug, which came
# with the fix of efa-partial-write.
format: 1
title: A write that was refused half-way also gets an error entry
provider: efa
version: 2.5.1
seeds: 50
with-fixes: [a2267bf52]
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
  - sleep: 1s
  - poll: {cq: cq}
  - peer-dies: remote
  - write: {endpoint: ep, to: remote, size: 8KiB}
  - write: {endpoint: ep, to: remote, size: 8KiB, name: refused, result: EAGAIN}
  - free: refused
  - repeat:
      times: 3
      steps:
        - sleep: 1s
        - poll: {cq: cq}
expect:
  - kind: use-after-free
    stack: [handle_completion]
    unless-fixed: 3238a5169
