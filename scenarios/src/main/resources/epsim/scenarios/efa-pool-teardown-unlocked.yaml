# Close releases its ops and frees their pool without srx_lock. A thread that reads another CQ of
# the domain is walking the long-CTS list meanwhile, and stands on an op when its memory goes.
format: 1
title: Close frees an op that a polling thread is looking at
provider: efa
version: 2.2.0
without-fixes: [pool-teardown-lock]
memory: asan
seeds: 4000
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - cq: {name: other-cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: other-cq}
  - send: {name: hello, endpoint: ep, to: remote}
  - wait: hello
  - sleep: 1s
  - poll: {cq: cq}
  # The peer shakes hands only once, so after this the long sends get their CTS and then stay on the list.
  # The first of them repeats an id, and the peer drops it.
  - remove-address: {av: ep, peer: remote}
  - insert-address: {av: ep, peer: remote}
  - send: {endpoint: ep, to: remote, size: 128KiB, count: 4}
  - sleep: 1s
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: other-cq, until: closer}
expect:
  - kind: use-after-free
    stack: [efa_domain_progress_rdm_peers_and_queues, efa_rdm_cq_progress, fi_cq_read]
    unless-fixed: c82555f37
