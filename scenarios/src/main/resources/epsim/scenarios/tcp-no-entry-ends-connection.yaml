# A full CQ gives out no entries, not even for an acknowledgement. The receive waits for another try, which only more
# input on the socket would bring.
format: 1
title: A message that needs an acknowledgement never completes if the transmit CQ was full
provider: tcp
version: 1.12.1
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
  - wait: reply
expect:
  - kind: hang
    unless-fixed: tcp-no-entry-ends-connection
