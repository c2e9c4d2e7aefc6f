# Before 6ee18d853, smr_progress_cmd_msg returned without giving the entry back to the shared receive context. No
# covered release has this code without the fix.
format: 1
title: An unexpected message that cannot be kept loses its receive entry
provider: shm
version: 1.22.0
without-fixes: [shm-failed-message-frees-entry]
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, size: 1KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - receive: {endpoint: ep, tag: 0, name: hello}
  - wait: hello
  - signal: go
  - sleep: 1s
  - allocation-fails
  - poll: {cq: cq}
expect:
  - kind: leak
    unless-fixed: shm-failed-message-frees-entry
