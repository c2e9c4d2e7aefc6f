# A full CQ gives out no entries, not even for an acknowledgement. For nine days before 1.13.0, that ended the
# connection.
format: 1
title: A full transmit CQ ends the connection when a message needs an acknowledgement
provider: tcp
version: 1.13.0
without-fixes: [tcp-full-cq-allocates]
seeds: 20
peers:
  remote:
    steps:
      - wait: full
      - send: {to: ep, delivery-complete: true}
setup:
  - domain: dom
  - cq: {name: tx, domain: dom, size: 2}
  - cq: {name: rx, domain: dom}
  - endpoint: {name: ep, domain: dom, tx-cq: tx, rx-cq: rx}
  - send: {endpoint: ep, to: remote, count: 2}
  - receive: {name: reply, endpoint: ep}
  - signal: full
  - sleep: 1s
  - poll: rx
  - wait: {for: reply, result: ok}
expect:
  - kind: assertion
    message: ENOMEM
    unless-fixed: tcp-full-cq-allocates
