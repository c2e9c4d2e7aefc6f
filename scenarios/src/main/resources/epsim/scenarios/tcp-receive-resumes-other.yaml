# A connection whose untagged message has no receive stops being read, and joins a list that the whole domain shares.
# Posting a receive resumes only the first on that list. If that is another endpoint's, the receive's own message stays
# in its socket although the application polls. Seen on 2.6.0. The sleeps put the two messages in order.
format: 1
title: A receive resumes another endpoint's connection instead of its own
provider: tcp
status: confirmed
seeds: 20
peers:
  remote:
    steps:
      - wait: first
      - send: idle
      - wait: second
      - send: ep
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: idle, domain: dom, cq: cq, type: rdm}
  - endpoint: {name: ep, domain: dom, cq: cq, type: rdm}
threads:
  receiver:
    - signal: first
    - repeat: {times: 6, steps: [{sleep: 150ms}, {poll: cq}]}
    - signal: second
    - repeat: {times: 6, steps: [{sleep: 150ms}, {poll: cq}]}
    - receive: {name: rx, endpoint: ep}
    - wait: rx
expect:
  - kind: hang
    unless-fixed: receive-resumes-all
