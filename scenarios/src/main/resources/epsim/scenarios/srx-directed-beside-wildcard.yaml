# When an untagged message matches a receive from its sender and one from any source, util_get_msg compares their ages.
# A stray & makes it take the queue of the second for its first entry. The real receive is unlinked and lost, and the
# message goes to an entry without a buffer, which rxm then follows. efa and shm share this code.
format: 1
title: A message is lost if a directed and a wildcard receive both match it
provider: rxm
status: confirmed
seeds: 20
peers:
  remote:
    steps:
      - wait: posted
      - send: {to: ep, count: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {endpoint: ep, from: remote}
  - receive: {endpoint: ep}
  - signal: posted
  - wait: ep
expect:
  - kind: null-dereference
    stack: [rxm_finish_recv]
    unless-fixed: match-reads-queue-head
