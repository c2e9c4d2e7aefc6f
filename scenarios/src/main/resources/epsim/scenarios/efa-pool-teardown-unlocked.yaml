# Close releases its ops and frees their pool without srx_lock. A thread that reads another CQ of
# the domain is walking the long-CTS list meanwhile, and stands on an op when its memory goes.
format: 1
title: Close frees an op that a polling thread is looking at
provider: efa
version: 2.2.0
without-fixes: [pool-teardown-lock]
seeds: 5000
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - cq: {name: other-cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: other-cq}
  - send: {endpoint: ep, to: remote, size: 1MiB}
  - poll: {cq: [cq, other-cq]}
  - sleep: 1s                         # the first CTS arrives
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: other-cq, until: closer}
expect:
  - kind: use-after-free
    stack: [efa_domain_progress_rdm_peers_and_queues, efa_rdm_cq_progress, fi_cq_read]
    unless-fixed: c82555f37
