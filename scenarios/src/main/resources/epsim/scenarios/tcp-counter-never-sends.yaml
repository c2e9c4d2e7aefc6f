# A send that fills the socket asks to hear of room in it, but only in the poll sets of its CQs. Reading a counter
# polls the counter's own set, so the rest of the send is never written.
format: 1
title: Reading a counter does not finish a send that had to wait
provider: tcp
version: 1.17.0
status: confirmed
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - counter: {name: sent, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, send-counter: sent}
  - send: {endpoint: ep, to: remote, size: 64MiB}
  - counter-wait: {counter: sent, value: 1}
expect:
  - kind: hang
    unless-fixed: counters-poll-for-room
