# Keeping a batch set the error flag even on success, so the sender gave up, and the receive that came later waits for
# the rest. No release has this code without the fix.
format: 1
title: A long unexpected message is cut off after its second batch
provider: shm
without-fixes: [shm-error-flag-only-on-error]
seeds: 10
settings: {disable-cma: true}
peers:
  remote:
    steps:
      - send: {to: ep, tag: 0}
      - wait: go
      - send: {to: ep, size: 192KiB}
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
  - sleep: 1s
  - poll: {cq: cq}
  - receive: {endpoint: ep, size: 192KiB, name: long}
  - wait: long
expect:
  - kind: hang
    unless-fixed: shm-error-flag-only-on-error
