# While the response to an RMA read comes in, the read is both the current receive and first on the queue of reads.
# Ending the connection at that moment cancels and frees it twice. The fix came before 1.18.0 was released.
format: 1
title: Shutting down in the middle of an RMA read frees the read twice
provider: tcp
version: 1.18.0
without-fixes: [tcp-read-rsp-double-free]
seeds: 100
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - connect: {endpoint: ep, to: remote}
  - read: {endpoint: ep, size: 64KiB}
  - poll: cq
  - shutdown: ep
expect:
  - kind: double-free
    stack: [ofi_buf_free, xnet_free_xfer, xnet_ep_flush_all_queues, xnet_ep_disable]
    unless-fixed: tcp-read-rsp-double-free
