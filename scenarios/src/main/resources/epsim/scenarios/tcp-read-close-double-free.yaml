# tcpx has the defect of tcp-read-rsp-double-free too, and never got its fix: a read whose response is coming in is both
# the current receive and first on the queue of reads, and closing the endpoint frees it as each. rxm inherits it.
# Seen on 1.17.0, with a read of 256 MiB.
format: 1
title: Closing in the middle of an RMA read frees the read twice
provider: tcp
version: 1.17.0
status: confirmed
seeds: 100
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - read: {endpoint: ep, from: remote, size: 64KiB}
  - poll: cq
  - close: ep
expect:
  - kind: double-free
    stack: [ofi_buf_free, tcpx_free_xfer, tcpx_ep_flush_all_queues, tcpx_ep_close]
    unless-fixed: read-leaves-queue
