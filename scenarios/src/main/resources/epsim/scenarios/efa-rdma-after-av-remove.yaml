# Removing an address releases its ops. The completion of an RDMA write that has not been read yet reports and releases
# its op again.
format: 1
title: An RDMA write completes after its address was removed
provider: efa
version: 2.3.1
seeds: 10
settings: {rdma: true}
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote, name: hello}
  - wait: hello
  - sleep: 1s                         # the peer's handshake arrives
  - poll: {cq: cq}
  - write: {endpoint: ep, to: remote, size: 4KiB}
  - sleep: 1s                         # its completion waits in the CQ
  - remove-address: {av: ep, peer: remote}
  - poll: {cq: cq}
expect:
  - kind: double-free
    stack: [efa_rdm_txe_release, efa_rdm_pke_handle_rma_completion]
    unless-fixed: ff0ef7295
