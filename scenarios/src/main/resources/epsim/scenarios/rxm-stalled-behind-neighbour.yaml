# When an endpoint has no buffer posted, tcp stops reading the connection and puts it on a list of the whole domain.
# Posting a buffer resumes only the first connection on that list. If that belongs to an endpoint that nobody polls,
# the others stay stalled. Seen on 2.6.0 with FI_OFI_RXM_MSG_RX_SIZE=1; by default an endpoint has 4,096 buffers.
format: 1
title: An endpoint that ran out of buffers stays stalled behind another one of its domain
provider: rxm
status: confirmed
seeds: 50
settings: {receive-buffers: 1}
peers:
  remote:
    steps:
      - wait: first
      - send: {to: idle, count: 2}
      - wait: second
      - send: {to: ep, count: 2}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - cq: {name: idle-cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: idle, domain: dom, cq: idle-cq}
threads:
  receiver:
    - send: {name: hello, endpoint: ep, to: remote}
    - send: {name: idle-hello, endpoint: idle, to: remote}
    - wait: hello
    - wait: idle-hello
    - signal: first
    - repeat: {times: 2, steps: [{sleep: 150ms}, {poll: cq}]}
    - signal: second
    - sleep: 150ms
    - receive: {name: both, endpoint: ep, count: 2}
    - wait: both
expect:
  - kind: hang
    unless-fixed: receive-resumes-all
