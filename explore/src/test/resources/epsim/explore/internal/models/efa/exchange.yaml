# Short and long messages in both directions, through tiny queues, two CQs and a peer that refuses packets.
format: 1
provider: efa
settings: {transmit-queue: 2, receive-queue: 2}
peers:
  remote:
    steps:
      - send: {to: ep, size: 300KiB}
      - send: {to: ep, size: 100, count: 2}
setup:
  - domain: {name: dom}
  - cq: {name: tx, domain: dom}
  - cq: {name: rx, domain: dom}
  - endpoint: {name: ep, domain: dom, tx-cq: tx, rx-cq: rx}
  - send: {name: hello, endpoint: ep, to: remote, tag: 7}
threads:
  sender:
    - send: {name: long, endpoint: ep, to: remote, size: 300KiB, count: 2}
    - wait: {for: long, result: ok}
    - wait: {for: hello, result: ok}
  receiver:
    # Only the first buffer is large, so the messages have to be matched in the order of their sending.
    - receive: {name: long, endpoint: ep, size: 300KiB}
    - receive: {name: short, endpoint: ep, size: 100, count: 2}
    - wait: {for: long, result: ok}
    - wait: {for: short, result: ok}
faults:
  - receiver-not-ready: 2
