# Close frees the shared receive context first, and leaves the CQ's list afterwards.
format: 1
title: A CQ reader handles a message for an endpoint whose receive context has been freed
provider: shm
status: confirmed
memory: asan
seeds: 100
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - signal: go
  - sleep: 1s
threads:
  closer:
    - close: ep
  poller:
    - poll: {cq: cq}
expect:
  - kind: use-after-free
    stack: [smr_progress_cmd_msg]
    unless-fixed: shm-close-leaves-queues-first
