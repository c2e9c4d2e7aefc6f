# If its sender is not in the AV, util_free_entry unlinks an unexpected message without looking. That links the message
# behind it again, which has been received and freed. A message that could not be kept for lack of memory meets the
# same.
format: 1
title: Close unlinks a claimed message from a queue that it has left
provider: shm
status: confirmed
seeds: 10
peers:
  remote:
    steps:
      - send: {to: ep, tag: 1, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - sleep: 1s
  - poll: {cq: cq}
  - sleep: 1s
  - poll: {cq: cq}
  - peek: {endpoint: ep, tag: 1, then: claim}
  - receive: {endpoint: ep, tag: 1}
  - close: ep
expect:
  - kind: null-dereference
    stack: [smr_discard, util_srx_close]
    unless-fixed: shm-frees-unqueued-entry
