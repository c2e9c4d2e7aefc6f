# libfabric issue 10974. A long send that waits for its next CTS has no packet in flight, so close
# does not wait for it. Its op stays on the domain's long-CTS list while its pool is freed, and the
# next CQ read of any endpoint in the domain walks into it. Nothing has to fail for this.
format: 1
title: An endpoint closes in the middle of a long send, and another reads its CQ
provider: efa
version: 2.1.0
seeds: 200
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - cq: {name: other-cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: other-cq}
  - send: {endpoint: ep, to: remote, size: 512KiB}
  - poll: {cq: cq}
  - sleep: 1s                         # the first CTS arrives
  - close: ep
  - poll: {cq: other-cq}
expect:
  - kind: use-after-free
    stack: [efa_domain_progress_rdm_peers_and_queues, efa_rdm_cq_progress, fi_cq_read]
    unless-fixed: "428279083"
