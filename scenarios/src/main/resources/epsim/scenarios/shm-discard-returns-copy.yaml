# The command had gone back already. smr_discard handed the sender a pointer to the receiver's own copy. 2.5 does the
# same, but keeps a copy only when the sender is down to its last command.
format: 1
title: Discarding a message crashes its sender
provider: shm
without-fixes: [shm-discard-keeps-copy]
seeds: 10
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, tag: 1, delivery-complete: true}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - signal: go
  - sleep: 1s
  - poll: {cq: cq}
  - peek: {endpoint: ep, tag: 1, then: discard}
  - sleep: 1s
expect:
  - kind: segfault
    stack: [smr_progress_return]
    unless-fixed: shm-discard-keeps-copy
