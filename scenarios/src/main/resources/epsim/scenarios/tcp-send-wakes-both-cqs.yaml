# A send that does not fit into the socket goes on only once a CQ read has asked to hear of room there. From 1.13.0 the
# test for waking a blocked reader is the wrong way round, so a reader that is asleep already never asks.
format: 1
title: A long send never completes while its CQ's reader is asleep
provider: tcp
version: 1.14.0
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, wait-object: true}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - connect: {endpoint: ep, to: remote}
threads:
  reader:
    - poll: {cq: cq, blocking: true}
  sender:
    - sleep: 150ms
    - send: {endpoint: ep, size: 16MiB}
expect:
  - kind: hang
    stack: [util_wait_fd_run, ofi_cq_sreadfrom]
    unless-fixed: tcp-send-wakes-both-cqs
