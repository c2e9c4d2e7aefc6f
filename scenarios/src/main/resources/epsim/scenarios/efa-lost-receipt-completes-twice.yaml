# A receive completes, and its receipt is then sent. If the peer has died, the receipt fails, and the receive gets an
# error entry as well. The application has freed its context by then. The EOR of a long-read message does the same.
format: 1
title: A receive completes twice if its sender dies before the receipt
status: confirmed
provider: efa
version: latest
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, delivery-complete: true}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - repeat:
      times: 2
      steps:
        - poll: {cq: cq}
        - sleep: 1s
  - peer-dies: remote
  - receive: {endpoint: ep, name: message}
  - wait: message
  - free: message
  - sleep: 1s
  - poll: {cq: cq}
expect:
  - kind: use-after-free
    stack: [handle_completion]
    unless-fixed: lost-ack-is-no-error
