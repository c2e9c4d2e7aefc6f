# fi_av_insert takes the AV's lock and then the endpoint's. Progress takes them the other way round. Upstream has since
# removed the second as redundant.
format: 1
title: Inserting an address deadlocks with a reader that handles a connection request
provider: shm
version: 2.6.0
seeds: 100
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - sleep: 1s
threads:
  resolver:
    - insert-address: {av: ep, peer: remote}
  poller:
    - poll: {cq: cq}
expect:
  - kind: deadlock
    unless-fixed: shm-insert-without-ep-lock
