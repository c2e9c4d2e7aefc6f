# The smallest case of libfabric issue 11268, for `epsim prove`. Two endpoints of one domain have a
# long send each when the peer dies. One send fails and leaves the domain's long-CTS list. The other
# endpoint closes. Closing the first then unlinks its op again, and writes to the freed neighbour.
format: 1
title: Two endpoints with a long send each close after the peer dies
provider: efa
version: 0fd65de
memory: asan
seeds: 1000
settings:
  window: 1
  reorder-replies: false
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq1, domain: dom}
  - cq: {name: cq2, domain: dom}
  - endpoint: {name: ep1, domain: dom, cq: cq1}
  - endpoint: {name: ep2, domain: dom, cq: cq2}
  - poll: {cq: [cq1, cq2]}
  - send: {endpoint: ep1, to: remote, size: 128KiB}
  - send: {endpoint: ep2, to: remote, size: 128KiB}
  - poll: {cq: cq2}
  - poll: {cq: cq1, until: ep1}
  - close: ep2
  - close: ep1
faults:
  - peer-dies: remote
expect:
  - kind: use-after-free
    stack: [dlist_remove, efa_rdm_txe_release, efa_rdm_ep_close]
    unless-fixed: 5799accf1
